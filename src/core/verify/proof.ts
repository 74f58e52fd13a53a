import type { CheckResult, TestResult } from '../checks/result';
import { storeBlob } from '../git/files';
import { beforeOf, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { findMutants, textsOf } from '../guard/mutants/of-changes';
import { onlyInspects } from '../guard/originals/inspection';
import { isTestFile } from '../guard/originals/tests';
import type { Purpose } from '../journal/events';
import { awakeMs } from '../process/clock';
import { awaitedFailures } from '../verdict/awaited-failures';
import { mayAwaitTests } from '../verdict/evidence';
import type { Facts, Proof } from '../verdict/facts';
import { judge } from '../verdict/judge';
import { caughtIn, isNewTest, runOfOwnTests } from '../verdict/own-tests';
import { findResult, labelOf, openProblems } from '../verdict/results/problems';
import { testsPassed } from '../verdict/results/test-run';
import type { Examined, Stage } from './stage';
import type { Verification } from './task';

const LEAST_MUTANT_SECONDS = 20;
/** For all the mutants of one attempt. The first is always tried. */
const MUTANTS_MS = 600_000;

/** Finds out whether the tests that the agent wrote depend on the change, unless more is known of the work already. */
export const seekProof: Stage = async (context, examined) => {
  const { candidate, survey, facts } = examined;
  const verdict = judge(facts);
  if (verdict.kind !== 'accepted' || verdict.evidence !== 'claimed' || awaitedFailures(facts).length > 0)
    return undefined;
  const ofChecks = new Set(pathsOf(survey.originals));
  const tests = candidate.changes.filter(({ path }) => isTestFile(path));
  const code = candidate.changes.filter(
    ({ path }) => !isTestFile(path) && (!ofChecks.has(path) || path.endsWith('.rs')),
  );
  const run = runOfOwnTests(facts);
  if (code.length === 0 || (!run?.count && tests.every(({ kind }) => kind === 'deleted')))
    return { proof: {} };
  return {
    proof: run
      ? await tryOwnTests(context, examined, run.result, { tests, code })
      : await tryUncounted(context, facts, code),
  };
};

/**
 * Runs the verifier of `result` on the old code, and then on mutants of the changed lines, up to the first catch.
 * `standIns` are in place all along.
 */
export async function tryOwnTests(
  { config, workspace, checker }: Verification,
  { candidate, facts }: Pick<Examined, 'candidate' | 'facts'>,
  result: CheckResult,
  { tests, code, standIns = [] }: Record<'tests' | 'code', TreeChange[]> & { standIns?: TreeEntry[] },
): Promise<Proof> {
  const timeoutSeconds = Math.max(LEAST_MUTANT_SECONDS, Math.ceil((5 * result.ms) / 1000));
  const caughtWith = async (
    entries: TreeEntry[],
    purpose: Purpose,
  ): Promise<{ caught: TestResult[]; trial: CheckResult }> => {
    const trial = await workspace.withSwapped([...standIns, ...entries], () =>
      checker.runOnce({ ...result.verifier, timeoutSeconds }, purpose),
    );
    return {
      trial,
      caught: caughtIn(trial, facts).filter(({ name }) => !checker.memory.flaky.includes(name)),
    };
  };
  const mutants = runOfOwnTests(facts)?.count === 0 ? [] : await findMutants(code, candidate, config.mutants);
  // Without its new files a test only fails to load, which shows nothing.
  const isAllNew = mutants.length > 0 && code.every(({ kind }) => kind === 'added');
  if (!isAllNew && (await caughtWith(beforeOf(code), 'proof')).caught.length > 0)
    return { shown: 'old-code' };

  const [before, texts] = [findResult(facts.baseline, labelOf(result)), await textsOf(tests, candidate)];
  // Where a file is gone, a new one may hold old tests.
  const added = tests.some(({ kind }) => kind === 'deleted')
    ? []
    : pathsOf(tests.filter(({ kind }) => kind === 'added'));
  const started = awakeMs();
  let unnoticed: Proof['unnoticed'];
  for (const { mutant, content, change } of mutants) {
    const { caught, trial } = await caughtWith(
      [{ ...change.after, oid: await storeBlob(workspace.project, content) }],
      'mutant',
    );
    if (caught.some((test) => added.includes(test.file ?? '') || isNewTest(test, before, texts)))
      return { shown: mutant };
    if (trial.state === result.state && testsPassed(trial) === testsPassed(result)) unnoticed ??= mutant;
    if (awakeMs() - started > MUTANTS_MS) break;
  }
  return { unnoticed };
}

/** Where no tests can be counted, all that `requireProof` can ask is that some verifier fails on the old code. */
async function tryUncounted(
  { config, workspace, checker }: Verification,
  facts: Facts,
  code: TreeChange[],
): Promise<Proof> {
  if (!config.requireProof) return {};
  const { results } = await workspace.withSwapped(beforeOf(code), () =>
    checker.run(
      facts.checks.map(({ verifier }) => verifier),
      'proof',
    ),
  );
  return { failsUncounted: openProblems(results, facts.tolerated).length > 0 };
}

/** Finds the story's verifiers that only the agent's new test files have turned green, however they name them. */
export const runWithoutNewTests: Stage = async ({ workspace, checker }, { task, candidate, facts }) => {
  const added = candidate.changes.filter(({ kind, path }) => kind === 'added' && isTestFile(path));
  const verifiers = task.verify.filter(
    (verifier) => !onlyInspects(verifier) && mayAwaitTests(facts, verifier),
  );
  if (added.length === 0 || verifiers.length === 0) return undefined;
  const { results } = await workspace.withSwapped(beforeOf(added), () =>
    checker.run(verifiers, 'originals', facts.baseline),
  );
  return {
    foundNewCase: [
      ...(facts.foundNewCase ?? []),
      ...results.filter(({ state }) => state !== 'green').map(labelOf),
    ],
  };
};
