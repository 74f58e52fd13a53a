import type { CheckResult } from '../checks/result';
import type { Facts } from './facts';
import { allProblems, openProblems, pairUp, problemsLess, problemsOf } from './results/problems';
import { testsRun } from './results/test-run';
import { targetOf, warningsCount } from './target';

/** Whether the work does all that is asked of it if the checks are taken as the agent has left them. */
export function holdsOnNewChecks({ aim, baseline, tolerated, checks }: Facts): boolean {
  const target = targetOf(aim, baseline, tolerated);
  const [open, left] = [openProblems(baseline, tolerated), openProblems(checks, tolerated)];
  if (!target) return open.length === 0 || problemsLess(open, left).length > 0;
  return aim.kind === 'green'
    ? left.length === 0
    : !allProblems(checks, warningsCount(aim)).some(target.covers);
}

/** Whether putting some of the originals back has shown nothing that the checks as they are do not. */
export const makesNoDifference = (checks: CheckResult[], originals: CheckResult[]): boolean =>
  pairUp(checks, originals).every(
    ({ before, after }) =>
      problemsLess(problemsOf(after, true), problemsOf(before, true)).length === 0 &&
      (testsRun(after) ?? 0) <= (testsRun(before) ?? 0),
  );

export const hasSolvedDiagnostics = (baseline: CheckResult[], checks: CheckResult[]): boolean =>
  problemsLess(allProblems(baseline, true), allProblems(checks, true)).some(
    ({ kind }) => kind === 'diagnostic',
  );
