import type { CheckResult } from '../checks/result';
import type { TreeEntry } from '../git/tree';
import { onlyInspects } from '../guard/originals/inspection';
import { isTestFile } from '../guard/originals/tests';
import { judge } from '../verdict/judge';
import { withOldNames } from '../verdict/problems';
import type { Verdict } from '../verdict/verdict';
import { runChecks, startable } from './checks';
import { withSwapped } from './swap';
import type { Trial } from './trial';

/** Runs the checks as they were on the new code, and judges again. */
export async function judgeWithOriginals(trial: Trial, verdict: Verdict): Promise<Verdict> {
  const { change, facts } = trial;
  if (facts.aim.kind === 'approval' || change.originals.length === 0) return verdict;
  facts.originals = await runOriginals(trial);
  return judge(facts);
}

async function runOriginals({ scene, change, facts }: Trial): Promise<CheckResult[]> {
  const verifiers = startable(facts.baseline).filter((verifier) => !onlyInspects(verifier));
  const runWith = async (entries: TreeEntry[]): Promise<CheckResult[]> => {
    const { results } = await withSwapped(scene, entries, () =>
      runChecks(scene, verifiers, 'originals', facts.baseline),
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
