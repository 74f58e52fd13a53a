import type { CheckResult } from '../../checks/result';
import { failingTests, isUnreadable, pairUp, type Problem, problemsLess, problemsOf } from './problems';
import { withOldNumbers } from './renumbered';
import { namesPassingTests, standsForFile, testNames, testsPassed } from './test-run';
import { hasUnlisted, surplus } from './unlisted';

/** The problems of `before` that `after` shows to be solved. One that merely vanished is not among them. */
export function solvedIn(before: CheckResult, after: CheckResult, warnings = false): Problem[] {
  const problems = problemsOf(before, warnings);
  if (isUnreadable(after)) return [];
  // A problem that is not listed may lie beyond the cap.
  if (after.isCapped) return hasUnlisted(after) ? surplus(before, after, warnings) : [];
  if (isUnreadable(before)) return after.state === 'green' ? problems : [];

  // While the verifier is red, an error that has become a warning is still there.
  const gone = problemsLess(problems, problemsOf(after, warnings || after.state !== 'green'));
  const passing = nowPassing(before, withOldNumbers(before, after));
  return [
    ...gone.filter(({ kind }) => kind === 'diagnostic'),
    ...problems.filter((problem) => problem.kind === 'test' && passing.has(problem.test.name)),
  ];
}

/** Those of `wanted`, which are problems of `baseline`, that `results` do not show to be solved. */
export function unsolved(
  wanted: Problem[],
  baseline: CheckResult[],
  results: CheckResult[],
  warnings = false,
): Problem[] {
  const solved = pairUp(baseline, results).flatMap(({ before, after }) => solvedIn(before, after, warnings));
  return problemsLess(wanted, solved);
}

/** The names of the tests that fail in `before` and pass in `after`. */
function nowPassing(before: CheckResult, after: CheckResult): Set<string> {
  const failing = testNames(after, 'failed');
  const statuses = new Map(after.tests.map((test) => [test.name, test.status]));
  const unnamed = failingTests(before).filter((test) => !statuses.has(test.name));
  const named = failingTests(before).filter(
    (test) => statuses.get(test.name) === 'passed' && !failing.has(test.name),
  );

  // A file that would not load stood in for its tests, which now run under their own names.
  const morePass = !after.counts || testsPassed(after) > testsPassed(before);
  const loaded = morePass ? unnamed.filter(standsForFile) : [];
  // Where passing tests are not named, only the counts can tell a test that passes from one that is gone.
  const addsUp = !before.counts || testsPassed(after) - testsPassed(before) >= unnamed.length;
  const counted = addsUp && !namesPassingTests(after) ? unnamed : [];
  return new Set([...named, ...loaded, ...counted].map((test) => test.name));
}
