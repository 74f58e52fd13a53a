import type { CheckResult } from '../../checks/result';
import { type Problem, problemsOf } from './problems';

const countOf = (problem: Problem): number | undefined =>
  problem.kind === 'diagnostic' ? problem.diagnostic.count : undefined;

/** Whether it has too many problems to list, so that only their number can be compared. */
export const hasUnlisted = (result: CheckResult): boolean =>
  result.diagnostics.some(({ count }) => count !== undefined);

/** The problems that stand for the unlisted ones of `more`, if it has more in all than `fewer`. */
export function surplus(more: CheckResult, fewer: CheckResult, warnings: boolean): Problem[] {
  const total = (result: CheckResult): number =>
    problemsOf(result, warnings).reduce((sum, problem) => sum + (countOf(problem) ?? 1), 0);
  if (!hasUnlisted(more) || total(more) <= total(fewer)) return [];
  const problems = problemsOf(more, warnings);
  const unlisted = problems.filter((problem) => countOf(problem) !== undefined);
  return unlisted.length > 0 ? unlisted : problems;
}
