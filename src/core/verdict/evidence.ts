import { isTestFile } from '../guard/originals/tests';
import type { Facts } from './facts';
import { findResult, isUnreadable, labelOf, openProblems } from './problems';
import { type Target, targetOf } from './target';
import { hasRunTests, testsPassed } from './test-run';
import { namesFile } from './title';
import type { Evidence } from './verdict';

/** Whether the agent wrote the very check that it had to turn green. */
export function wroteTarget(facts: Facts, target: Target): boolean {
  if (target.source === 'title') return false;
  if (facts.editedOwnCheck) return true;
  const tests = facts.changes.filter(({ path }) => isTestFile(path));
  const labels = new Set(target.problems.map((problem) => problem.check));
  return facts.baseline.some((before) => {
    const label = labelOf(before);
    if (!labels.has(label) || !('run' in before.verifier)) return false;
    if (before.state === 'missing' || facts.foundNewCase?.includes(label)) return true;
    const namesNewTest = tests.some(({ kind, path }) => kind === 'added' && namesFile(label, path));
    const foundItsTests = isUnreadable(before) && hasRunTests(findResult(facts.checks, label));
    return namesNewTest || (foundItsTests && tests.length > 0);
  });
}

/** The evidence for work that had no problem to solve. */
export function evidenceOnGreen({ baseline, checks }: Facts): Evidence {
  const morePass = checks.some(
    (after) => testsPassed(after) > testsPassed(findResult(baseline, labelOf(after))),
  );
  return morePass ? 'tested' : 'claimed';
}

/** Whether the story has nothing to show but a claim and a change. */
export function isUncovered({ aim, baseline, tolerated }: Facts): boolean {
  return (
    aim.kind === 'story' &&
    !targetOf(aim, baseline, tolerated) &&
    openProblems(baseline, tolerated).length === 0
  );
}
