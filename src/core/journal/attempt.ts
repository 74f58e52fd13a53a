import type { CheckResult } from '../checks/result';
import { headBytes, plain } from '../text/plain';
import { countProblems, findResult, labelOf } from '../verdict/results/problems';
import type { Verdict } from '../verdict/verdict';
import type { CheckSummary } from './events';
import { Journal } from './journal';
import { runRefs } from './prune';

/** An iteration that has begun. */
export interface Begun {
  iteration: number;
  log: string;
  since: number;
  /** Where the tree is kept as the iteration leaves it. */
  ref: string;
}

const DETAILS_RECORDED = 20;

export const attemptRef = (journal: Journal, iteration: number): string =>
  `${runRefs(journal.id)}${iteration}`;

/** The journal needs enough to show why. The whole of it is in the logs. */
export function abridge(verdict: Verdict): Verdict {
  if (verdict.kind === 'accepted') return verdict;
  const details = verdict.reason.details
    .slice(0, DETAILS_RECORDED)
    .map((detail) => headBytes(plain(detail), 1000));
  return { ...verdict, reason: { ...verdict.reason, details } };
}

export function summarize(result: CheckResult, baseline: CheckResult[] = []): CheckSummary {
  const { state, ms, counts, log, cause, screenshot } = result;
  const label = labelOf(result);
  const warnings = state === 'green' ? result.diagnostics.length : undefined;
  const page = screenshot !== undefined && {
    screenshot,
    screenshotBefore: findResult(baseline, label)?.screenshot,
  };
  return { label, state, ms, problems: countProblems([result]), warnings, counts, log, cause, ...page };
}
