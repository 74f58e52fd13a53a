import type { CheckResult } from '../checks/result';
import type { Change } from '../git/change';
import type { Problem } from './problems';
import { type Aim, warningsCount } from './target';

/** All that a verdict rests on. */
export interface Facts {
  aim: Aim;
  baseline: CheckResult[];
  tolerated: Problem[];
  /** All that the agent has changed since the baseline, the loop's own files aside. */
  changes: Change[];
  /** The files that gained a suppression. */
  suppressed: string[];
  checks: CheckResult[];
  /** The second run, where the agent changed what the checks consist of. */
  originals?: CheckResult[];
  /** The tests that the agent edited, if they are all that the second run puts back. */
  editedTests?: string[];
  /** Whether the agent edited a script of the story's `verify`, as the story asked. */
  editedOwnCheck?: boolean;
  /** The labels of the story's verifiers that look for a test case which the agent has added to an old file. */
  foundNewCase?: string[];
  claimed: boolean;
  /** Whether the agent explained its changes to the checks. */
  explained: boolean;
}

/** As much of them as it takes to tell whether results are worse. */
export interface Comparison {
  baseline: CheckResult[];
  changes: Change[];
  /** Whether the warnings of a green verifier count. */
  warnings: boolean;
}

export const comparisonOf = ({ baseline, changes, aim }: Facts): Comparison => ({
  baseline,
  changes,
  warnings: warningsCount(aim),
});
