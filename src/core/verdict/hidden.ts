import type { CheckResult } from '../checks/result';
import type { Facts } from './facts';
import { allProblems, fileOf, findResult, LINTERS, type Problem, problemsLess } from './results/problems';
import { hasRunTests, testsRun } from './results/test-run';
import { warningsCount } from './target';
import { namesFile } from './title';

/** The problems that vanished from a file that gained a suppression. */
export function silencedProblems({ aim, baseline, checks, suppressed }: Facts): Problem[] {
  const vanished = problemsLess(allProblems(baseline, warningsCount(aim)), allProblems(checks, true));
  return vanished.filter(
    (problem) => problem.kind === 'diagnostic' && suppressed.includes(fileOf(problem) ?? ''),
  );
}

/** Problems beyond the target that only the originals still show. The next baseline would be without them. */
export function maskedProblems(facts: Facts): Problem[] {
  const { aim, baseline, checks, originals = [] } = facts;
  const goneFrom = (results: CheckResult[]): Problem[] =>
    problemsLess(allProblems(baseline, warningsCount(aim)), allProblems(results, warningsCount(aim)));
  const gone = goneFrom(checks)
    .filter(({ check }) => findResult(originals, check))
    .filter(({ kind, check }) => kind !== 'output' || findResult(checks, check)?.state === 'green');
  return hiddenAmong(problemsLess(gone, goneFrom(originals)), facts);
}

/** Of the problems that the second run still has, those that the change to the checks only hid. */
export const hiddenAmong = (problems: Problem[], facts: Facts): Problem[] =>
  problems.filter((problem) => !isFlawInTest(problem, facts));

/**
 * Whether a problem is a flaw in the text of an edited test, which only that edit can solve and which the
 * original must therefore show again. A compile error may instead be the test's way of failing.
 */
function isFlawInTest(problem: Problem, facts: Facts): boolean {
  const { aim, baseline, editedTests = [], foundNewCase = [] } = facts;
  if (editedTests.length === 0 || problem.kind === 'test') return false;
  const before = findResult(baseline, problem.check);
  // `pytest -k totals` and `pytest -v | grep totals` are red until such a test is written.
  if (problem.kind === 'output') return testsRun(before) === 0 || foundNewCase.includes(problem.check);

  const { file = '', severity, stage } = problem.diagnostic;
  if (!editedTests.includes(file)) return false;
  return (
    severity === 'warning' ||
    LINTERS.includes(stage) ||
    (before !== undefined && 'absent' in before.verifier) ||
    (aim.kind === 'story' && namesFile(aim.title, file)) ||
    // The tests run in spite of it, and are held to their originals there.
    baseline.some((result) => result.diagnostics.length === 0 && hasRunTests(result))
  );
}
