import { t } from '@vscode/l10n';
import type { CheckResult } from '../../checks/result';
import { describeProblem } from '../describe';
import type { Comparison } from '../facts';
import { newDiagnostics } from './new-diagnostics';
import { failingTests, findResult, isUnreadable, labelOf, type Problem, problemsOf } from './problems';
import { withOldNumbers } from './renumbered';
import { solvedIn } from './solved';
import { hasRunTests, standsForFile, testNames, testsRun } from './test-run';
import { hasUnlisted, surplus } from './unlisted';

/** What is worse than in the baseline. No explanation excuses it. */
export function broken(results: CheckResult[], comparison: Comparison): string[] {
  return results.flatMap((after) => {
    const before = findResult(comparison.baseline, labelOf(after));
    // A verifier that the baseline lacks has to be green.
    if (!before) return problemsOf(after).map(describeProblem);
    if (hasRunTests(before) && after.state === 'green' && ranNoTests(after))
      return [t`${labelOf(after)} ran no tests.`];
    return newProblems(before, after, comparison).map(describeProblem);
  });
}

/** An unknown count is not zero, but a runner says more than `"test": "echo ok"` does. */
function ranNoTests(result: CheckResult): boolean {
  if (result.counts) return testsRun(result) === 0;
  const said = result.tail.replace(/^[>$] .*/gm, '').trim();
  return !/[\d\n]/.test(said);
}

/** The problems of `after` that the work has caused. One that `before` was only hiding is not among them. */
export function newProblems(before: CheckResult, after: CheckResult, comparison: Comparison): Problem[] {
  if (before.state === 'green' && after.state !== 'green') return problemsOf(after);
  if (before.state === 'red' && after.state === 'timed-out') return problemsOf(after);
  // Whatever an unreadable failure was hiding joins the baseline.
  if (isUnreadable(before)) return [];
  if (isUnreadable(after)) return problemsOf(after);
  if (hasUnlisted(before) || hasUnlisted(after)) return surplus(after, before, comparison.warnings);
  return [
    ...newFailures(before, withOldNumbers(before, after), comparison),
    ...newDiagnostics(before, after, comparison),
  ];
}

function newFailures(before: CheckResult, after: CheckResult, { changes }: Comparison): Problem[] {
  const [failed, passed] = [testNames(before, 'failed'), testNames(before, 'passed')];
  const added = new Set(changes.filter((change) => change.kind === 'added').map((change) => change.path));
  const fresh = problemsOf(after)
    .filter((problem) => problem.kind === 'test')
    .filter(({ test }) => !failed.has(test.name));
  const unknown = new Set(fresh.filter(({ test }) => !passed.has(test.name) && !added.has(test.file ?? '')));

  // A failure was hidden if something before it was solved, and the tests that now run leave room for it.
  const unloaded = failingTests(before).filter(standsForFile).length;
  const room = (testsRun(after) ?? Infinity) - (testsRun(before) ?? 0) + unloaded;
  const wereHidden = solvedIn(before, after).length > 0 && unknown.size <= room;
  return wereHidden ? fresh.filter((problem) => !unknown.has(problem)) : fresh;
}
