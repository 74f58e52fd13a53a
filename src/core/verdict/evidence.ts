import type { CheckResult } from '../checks/result';
import type { Change } from '../git/change';
import { isTestFile } from '../guard/originals/tests';
import { findResult, isUnreadable, labelOf } from './problems';
import { testsRun } from './solved';
import type { Target } from './target';
import { namesFile } from './title';

/** Whether the agent wrote the very check that it had to turn green. */
export function wroteTarget(
  target: Target,
  baseline: CheckResult[],
  checks: CheckResult[],
  changes: Change[],
): boolean {
  const newTests = changes.filter((change) => change.kind === 'added' && isTestFile(change.path));
  const labels = new Set(target.problems.map((problem) => problem.check));
  return baseline
    .filter((before) => labels.has(labelOf(before)) && 'run' in before.verifier)
    .some((before) => {
      const after = findResult(checks, labelOf(before));
      const foundItsTests = isUnreadable(before) && after !== undefined && (testsRun(after) ?? 0) > 0;
      return (
        before.state === 'missing' ||
        newTests.some((change) => namesFile(labelOf(before), change.path)) ||
        (foundItsTests && changes.some((change) => isTestFile(change.path)))
      );
    });
}

export function moreTestsPass(baseline: CheckResult[], checks: CheckResult[]): boolean {
  return checks.some(
    (after) => (after.counts?.passed ?? 0) > (findResult(baseline, labelOf(after))?.counts?.passed ?? 0),
  );
}
