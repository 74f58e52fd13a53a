import type { CheckResult } from '../checks/result';
import { findResult, type Problem } from './problems';
import { testsRun } from './solved';
import type { Aim } from './target';
import { namesFile } from './title';

/**
 * Whether a problem is a flaw in the text of one of `tests`, which only editing that test can solve and which
 * the original must therefore show again. A compile error may instead be the test's way of failing.
 */
export function isFlawInTest(problem: Problem, tests: string[], aim: Aim, baseline: CheckResult[]): boolean {
  const own = findResult(baseline, problem.check);
  // `pytest -k totals` is red until such a test is written.
  if (problem.kind === 'output') return tests.length > 0 && own !== undefined && testsRun(own) === 0;
  if (problem.kind === 'test') return false;
  const { file = '', severity, stage } = problem.diagnostic;
  if (!tests.includes(file)) return false;
  return (
    severity === 'warning' ||
    stage === 'eslint' ||
    (own !== undefined && 'absent' in own.verifier) ||
    (aim.kind === 'story' && namesFile(aim.title, file)) ||
    // The tests run in spite of it, and are held to their originals there.
    baseline.some((result) => result.diagnostics.length === 0 && (testsRun(result) ?? 0) > 0)
  );
}
