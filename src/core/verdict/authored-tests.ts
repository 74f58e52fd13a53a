import { t } from '@vscode/l10n';
import type { CheckResult, TestResult } from '../checks/result';
import type { Change } from '../git/change';
import { onlyInspects } from '../guard/originals/inspection';
import { describeProblem } from './describe';
import type { Authored, AuthoredFiles, Facts } from './facts';
import { isNewTest, runOfOwnTests } from './own-tests';
import {
  allProblems,
  failingTests,
  findResult,
  isUnreadable,
  labelOf,
  LINTERS,
  pairUp,
  type Problem,
  problemsLess,
} from './results/problems';
import {
  hasRunTests,
  namesPassingTests,
  standsForFile,
  testNames,
  testsPassed,
  testsRun,
} from './results/test-run';
import { type Aim, targetOf } from './target';

// With `testsFirst`, one agent call (the author) writes a story's tests, and another (the worker) makes them pass.

/** What is known of a story's first tests once its work has been accepted. */
export interface TestsOutcome {
  /** Unset if there are none. */
  ownsProof?: boolean;
  untestable?: string;
}

export const testsOutcomeOf = ({ authored, untestable, proof }: Facts): TestsOutcome => ({
  ownsProof: authored && authored.ownsProof && proof?.shown !== undefined,
  untestable,
});

const BAD_SYNTAX = /^\s*(Syntax|Indentation)Error\b(?!.*\bexport)/m;

export const mayRunTests = ({ verifier }: CheckResult): boolean =>
  'run' in verifier && !onlyInspects(verifier);

/** Whether no check shows yet what the story is to change, or one of its own still waits for its tests. */
export function lacksTarget(aim: Aim, baseline: CheckResult[], tolerated: Problem[]): boolean {
  const problems = targetOf(aim, baseline, tolerated)?.problems ?? [];
  const findsNoTest = ({ kind, check }: Problem): boolean =>
    kind === 'output' && testsRun(findResult(baseline, check)) === 0;
  return problems.length === 0 || problems.some(findsNoTest);
}

/** Whether a new failure could be told from what the verifiers show already. */
export const canShowFailures = (baseline: CheckResult[]): boolean =>
  baseline.some((result) => mayRunTests(result) && (!isUnreadable(result) || testsRun(result) === 0));

/** The failures of the author's tests. Until any of them runs, not building is their way of failing. */
export function failuresOf(
  authored: AuthoredFiles | undefined,
  baseline: CheckResult[],
  results: CheckResult[] = [],
): Problem[] {
  if (!authored) return [];
  const checks = results.filter(({ verifier }) => 'run' in verifier);
  const changeOf = (file = ''): Change | undefined =>
    authored.files.find(({ path }) => `/${path}`.endsWith(`/${file}`));
  const isAuthors = (test: TestResult, check: string): boolean =>
    standsForFile(test)
      ? changeOf(test.file) !== undefined
      : changeOf(test.file)?.kind === 'added' || isNewTest(test, findResult(baseline, check), authored.texts);
  const havePassed = Boolean(runOfOwnTests({ baseline, checks })?.count);
  return problemsLess(allProblems(checks), allProblems(baseline)).filter((problem) => {
    if (problem.kind === 'test') return isAuthors(problem.test, problem.check);
    if (havePassed) return false;
    if (problem.kind === 'output') return problem.state === 'red';
    const { file, stage } = problem.diagnostic;
    return changeOf(file) !== undefined && !LINTERS.some((linter) => stage.startsWith(linter));
  });
}

/** The tests that failed, and do not show to pass: they are skipped, or their run ends early. */
export function vanishedOf(authored: Authored, baseline: CheckResult[], checks: CheckResult[]): string[] {
  return pairUp(baseline, authored.asWritten ?? checks).flatMap(({ before, after }) => {
    const [names = [], passed] = [authored.failed?.[labelOf(after)], testNames(after, 'passed')];
    if (after.state !== 'green' && !hasRunTests(after)) return [];
    if (namesPassingTests(after)) return names.filter((name) => !passed.has(name));
    const isCounted = after.counts ?? before.counts;
    return !isCounted || (testsRun(after) ?? 0) - (testsRun(before) ?? 0) >= names.length ? [] : names;
  });
}

/** The names of the tests among `failures`, by the label of each verifier that has any failure. */
export function namesByCheck(failures: Problem[]): Record<string, string[]> {
  const names: Record<string, string[]> = {};
  for (const problem of failures) {
    const ofCheck = (names[problem.check] ??= []);
    if (problem.kind === 'test' && !standsForFile(problem.test)) ofCheck.push(problem.test.name);
  }
  return names;
}

/** Whether what the author has written can be the story's target. `why` and `details` are for its next try. */
export function judgeTests(
  authored: AuthoredFiles & { onlyAdds: boolean },
  baseline: CheckResult[],
  checks: CheckResult[],
): { failures: Problem[] } | { why: string; details: string[] } {
  if (authored.files.length === 0) return { why: t`The agent wrote no test.`, details: [] };
  const harmed = pairUp(baseline, checks).flatMap(({ before, after }) => {
    const passed = testNames(before, 'passed');
    // A file that does not load or build keeps other tests from running, so a count alone does not tell.
    const hasLost = !authored.onlyAdds && testsPassed(after) < testsPassed(before);
    return [
      ...failingTests(after).flatMap(({ name }) => (passed.has(name) ? [name] : [])),
      ...(hasLost || (after.state === 'timed-out' && before.state !== 'timed-out') ? [labelOf(after)] : []),
    ];
  });
  if (harmed.length > 0) return { why: t`The agent broke or removed tests that passed.`, details: harmed };

  const failures = failuresOf(authored, baseline, checks);
  const malformed = failures.filter(isMalformed).map(describeProblem);
  if (malformed.length > 0) return { why: t`The agent's tests have syntax errors.`, details: malformed };
  if (failures.length > 0) return { failures };
  return {
    why: t`None of the agent's tests fails: they pass already, or no check runs them.`,
    details: problemsLess(allProblems(checks), allProblems(baseline)).map(describeProblem),
  };
}

/** No change of the code could make it pass. */
const isMalformed = (problem: Problem): boolean =>
  problem.kind === 'test'
    ? standsForFile(problem.test) && BAD_SYNTAX.test(problem.test.message ?? '')
    : problem.kind === 'diagnostic' && problem.diagnostic.stage.endsWith(' syntax');
