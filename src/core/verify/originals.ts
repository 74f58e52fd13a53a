import type { CheckResult } from '../checks/result';
import { distinct } from '../config/verifier';
import { beforeOf, type TreeEntry } from '../git/tree';
import { onlyInspects } from '../guard/originals/inspection';
import { isTestFile } from '../guard/originals/tests';
import { matcher } from '../text/globs';
import { awaitedFailures } from '../verdict/awaited-failures';
import { makesNoDifference } from '../verdict/changed-checks';
import { judge } from '../verdict/judge';
import {
  findResult,
  labelOf,
  openProblems,
  type Problem,
  startable,
  withOldNames,
} from '../verdict/results/problems';
import type { Examined, Stage } from './stage';
import type { Verification } from './task';

/** Runs the verifiers that have originals, while `entries` stand in for the changed checks. */
async function runAsBefore(
  { workspace, checker }: Verification,
  { survey, facts: { baseline } }: Examined,
  entries: TreeEntry[],
): Promise<CheckResult[]> {
  const verifiers = startable(baseline).filter((verifier) => !onlyInspects(verifier));
  const { results } = await workspace.withSwapped(entries, () =>
    checker.run(verifiers, 'originals', baseline),
  );
  return withOldNames(results, survey.renames);
}

/** Runs the checks as they were on the new code. */
export const runOriginals: Stage = async (context, examined) => {
  const { candidate, survey, facts } = examined;
  if (facts.aim.kind === 'approval' || survey.originals.length === 0 || awaitedFailures(facts).length > 0)
    return undefined;
  const originals = await runAsBefore(context, examined, survey.originals);

  // A new test that needs a new helper or setting may keep the whole suite from compiling or loading.
  const newTests = candidate.changes
    .filter(({ kind, path }) => kind === 'added' && isTestFile(path))
    .filter(({ path }) => !survey.originals.some((original) => original.path === path));
  const passes = (results: CheckResult[]): boolean =>
    judge({ ...facts, permitted: false, originals: results }).kind === 'accepted';
  if (newTests.length === 0 || passes(originals)) return { originals };
  const without = await runAsBefore(context, examined, [...survey.originals, ...beforeOf(newTests)]);
  return { originals: passes(without) ? without : originals };
};

/** Whether the story's `mayChange`, and the agent's explanation, cover every change of the checks that makes a difference. */
export const checkExcuses: Stage = async (context, examined) => {
  const { task, survey, facts } = examined;
  const { explainedFiles } = context.workspace.notes;
  const isEnough = async (covers: (file: string) => boolean): Promise<boolean> => {
    const others = survey.originals.filter(({ path }) => !covers(path));
    return (
      others.length === 0 || makesNoDifference(facts.checks, await runAsBefore(context, examined, others))
    );
  };
  const isPermitted = matcher(task.story?.mayChange ?? []);
  const isExplained = (file: string): boolean =>
    isPermitted(file) || (explainedFiles?.includes(file) ?? true);
  return {
    permitted: survey.originals.some(({ path }) => isPermitted(path)) && (await isEnough(isPermitted)),
    explained: facts.explained && (await isEnough(isExplained)),
  };
};

/** For the verifiers that have no baseline, the two runs are compared: what passes now has to pass with the originals. */
export const runLaterOriginals: Stage = async ({ workspace, checker }, { task, survey, facts }) => {
  const verifiers = distinct([...task.gate, ...survey.altered]).filter((verifier) => !onlyInspects(verifier));
  if (facts.aim.kind === 'approval' || verifiers.length === 0 || survey.originals.length === 0)
    return undefined;
  const { results } = await workspace.withSwapped(survey.originals, () =>
    checker.run(verifiers, 'originals'),
  );
  const hiddenLater: Problem[] = [];
  for (const original of results.filter(({ state }) => state === 'red')) {
    const now =
      findResult([...facts.checks, ...(facts.gate ?? [])], labelOf(original)) ??
      (await checker.run([original.verifier], 'gate')).results[0];
    if (now?.state === 'green') hiddenLater.push(...openProblems([original], facts.tolerated));
  }
  return { hiddenLater };
};
