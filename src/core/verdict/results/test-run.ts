import type { CheckResult, TestResult } from '../../checks/result';

export const testNames = (result: CheckResult, status: TestResult['status']): Set<string> =>
  new Set(result.tests.filter((test) => test.status === status).map((test) => test.name));

/** Many tools name only the tests that fail. */
export const namesPassingTests = (result: CheckResult): boolean =>
  result.tests.some((test) => test.status === 'passed');

/** Undefined where the output does not say. */
export const testsRun = (result: CheckResult | undefined): number | undefined =>
  result?.counts && result.counts.passed + result.counts.failed;

export const hasRunTests = (result: CheckResult | undefined): boolean => (testsRun(result) ?? 0) > 0;

/** How many tests are known to pass. */
export const testsPassed = (result: CheckResult | undefined): number => result?.counts?.passed ?? 0;

/** A file that would not load is reported as one test, in place of its own. */
export const standsForFile = (test: TestResult): boolean => test.unloaded ?? test.name === test.file;
