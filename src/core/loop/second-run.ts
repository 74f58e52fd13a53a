import type { CheckResult } from '../checks/result';
import type { TreeEntry } from '../git/tree';
import { onlyInspects } from '../guard/originals/inspection';
import { isTestFile } from '../guard/originals/tests';
import { describeProblem } from '../verdict/describe';
import { type Facts, judge, rejected } from '../verdict/judge';
import { findResult, labelOf, openProblems, withOldNames } from '../verdict/problems';
import type { Verdict } from '../verdict/verdict';
import { distinct, runChecks } from './checks';
import type { Survey } from './survey';
import { withSwapped } from './swap';
import type { Scene } from './task';

/** The checks as they were, on the new code. A verifier that could not start before has no originals. */
export async function runOriginals(scene: Scene, change: Survey, facts: Facts): Promise<CheckResult[]> {
  const { baseline } = scene.work;
  const verifiers = baseline
    .filter(({ state, verifier }) => state !== 'missing' && !onlyInspects(verifier))
    .map(({ verifier }) => verifier);
  const runWith = async (entries: TreeEntry[]): Promise<CheckResult[]> => {
    const { results } = await withSwapped(scene, entries, () =>
      runChecks(scene, verifiers, 'originals', baseline),
    );
    return withOldNames(results, change.renames);
  };
  const passes = (originals: CheckResult[]): boolean => judge({ ...facts, originals }).kind !== 'rejected';

  const results = await runWith(change.originals);
  // A new test that needs a new helper or setting may keep the whole suite from compiling or loading.
  const newTests = change.changes
    .filter(({ kind, path }) => kind === 'added' && isTestFile(path))
    .filter(({ path }) => !change.originals.some((original) => original.path === path));
  if (newTests.length === 0 || passes(results)) return results;
  const without = await runWith([...change.originals, ...newTests.map(({ before }) => before)]);
  return passes(without) ? without : results;
}

/**
 * The verifiers of the final gate have no baseline, so the two runs are compared with each other: what passes
 * now has to pass with the originals. `checks` are the results that are at hand.
 */
export async function holdGate(
  scene: Scene,
  change: Survey,
  checks: CheckResult[],
  verdict: Verdict,
): Promise<Verdict> {
  const { session, task, work } = scene;
  const verifiers = distinct([...task.gate, ...change.altered]).filter((verifier) => !onlyInspects(verifier));
  if (verifiers.length === 0 || change.originals.length === 0) return verdict;
  const { results } = await withSwapped(scene, change.originals, () =>
    runChecks(scene, verifiers, 'originals', []),
  );
  const hidden: string[] = [];
  for (const result of results.filter(({ state }) => state === 'red')) {
    const now =
      findResult(checks, labelOf(result)) ??
      (await runChecks(scene, [result.verifier], 'gate', [])).results[0];
    if (now?.state === 'green')
      hidden.push(...openProblems([result], session.tolerated ?? []).map(describeProblem));
  }
  if (hidden.length === 0) return verdict;
  // In a fix loop the failure is the very thing to solve, and no explanation stands in for that.
  const excused = work.explanation !== undefined && task.slot !== 'fix';
  return excused ? { kind: 'accepted', evidence: 'claimed' } : rejected('weakened', hidden);
}
