import type { CheckResult } from '../../checks/result';
import { failingTests } from './problems';
import { namesPassingTests, testNames } from './test-run';

/** The tests that fail in `result` and did not in `baseline`. */
export function newlyFailing(baseline: CheckResult | undefined, result: CheckResult): string[] {
  if (result.state !== 'red') return [];
  const failed = baseline && testNames(baseline, 'failed');
  return [...testNames(result, 'failed')].filter((name) => !failed?.has(name));
}

/** Two runs on the same files, as one. A test that failed in only one of them is flaky, and counts as passing. */
export function reconcileRuns(
  first: CheckResult,
  second: CheckResult,
): { result: CheckResult; flaky: string[] } {
  const [recovered, relapsed] = [flipped(first, second), flipped(second, first)];
  const flaky = [...recovered, ...relapsed];
  if (relapsed.length === 0) return { result: second, flaky };
  if (recovered.length === 0) return { result: first, flaky };
  const names = new Set(relapsed);
  const tests = second.tests.filter((test) => !names.has(test.name));
  // With no failure left it would be a red that nobody can explain, so the last run stands as it is.
  if (!tests.some((test) => test.status === 'failed')) return { result: second, flaky };
  const counts = second.counts && {
    ...second.counts,
    passed: second.counts.passed + relapsed.length,
    failed: second.counts.failed - relapsed.length,
  };
  const passed = first.tests.filter((test) => names.has(test.name));
  return { result: { ...second, tests: [...tests, ...passed], counts }, flaky };
}

/** The tests that fail in `red` and pass in `other`. */
function flipped(red: CheckResult, other: CheckResult): string[] {
  // A failure that is not listed may lie beyond the cap.
  if (other.isCapped) return [];
  const statuses = new Map(other.tests.map((test) => [test.name, test.status]));
  const failing = testNames(other, 'failed');
  // A tool that names only failures says that a test passed by leaving it out, unless it crashed.
  const silentPass = !namesPassingTests(other) && (other.state === 'green' || failing.size > 0);
  return failingTests(red)
    .map((test) => test.name)
    .filter(
      (name) => !failing.has(name) && (statuses.has(name) ? statuses.get(name) === 'passed' : silentPass),
    );
}
