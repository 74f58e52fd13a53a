import type { CheckResult, TestResult } from '../checks/result';
import {
  diagnosticKey,
  failingTests,
  findResult,
  isUnreadable,
  labelOf,
  type Problem,
  problemKey,
  problemsOf,
  subtract,
} from './problems';

export const namesPassingTests = (result: CheckResult): boolean =>
  result.tests.some((test) => test.status === 'passed');

export const testsRun = (result: CheckResult): number | undefined =>
  result.counts && result.counts.passed + result.counts.failed;

/** The problems of `before` that `after` shows to be solved. One that merely vanished is not among them. */
export function solvedIn(before: CheckResult, after: CheckResult, warnings = false): Problem[] {
  const problems = problemsOf(before, warnings);
  // A problem that is not listed may lie beyond the cap.
  if (isUnreadable(after) || after.isCapped) return [];
  if (isUnreadable(before)) return after.state === 'green' ? problems : [];

  const keyOf = (problem: Problem): string =>
    problem.kind === 'diagnostic' ? diagnosticKey(problem.diagnostic) : '';
  const remaining = problemsOf(after, warnings || after.state !== 'green').filter(
    ({ kind }) => kind === 'diagnostic',
  );
  const diagnostics = subtract(
    problems.filter(({ kind }) => kind === 'diagnostic'),
    remaining,
    keyOf,
  );
  const passing = nowPassing(before, after);
  return [
    ...diagnostics,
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
  const solved = baseline.flatMap((before) => {
    const after = findResult(results, labelOf(before));
    return after ? solvedIn(before, after, warnings) : [];
  });
  return subtract(wanted, solved, problemKey);
}

function nowPassing(before: CheckResult, after: CheckResult): Set<string> {
  const failing = new Set(failingTests(after).map((test) => test.name));
  const statuses = new Map(after.tests.map((test) => [test.name, test.status]));
  const gone = failingTests(before).filter((test) => !statuses.has(test.name));
  const named = failingTests(before).filter(
    (test) => statuses.get(test.name) === 'passed' && !failing.has(test.name),
  );

  // A file that would not load stood in for its tests, which now run under their own names.
  const loaded =
    (after.counts?.passed ?? Infinity) > (before.counts?.passed ?? 0) ? gone.filter(standsForFile) : [];
  // Where passing tests are not named, only the counts can tell a test that passes from one that is gone.
  const gained = before.counts ? (after.counts?.passed ?? 0) - before.counts.passed : Infinity;
  const counted = !namesPassingTests(after) && gained >= gone.length ? gone : [];
  return new Set([...named, ...loaded, ...counted].map((test) => test.name));
}

export const standsForFile = (test: TestResult): boolean => test.unloaded ?? test.name === test.file;
