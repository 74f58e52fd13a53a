import type { CheckResult } from '../checks/result';
import type { Change } from '../git/change';
import type { Mutant } from '../guard/mutants/mutants';
import type { Problem } from './results/problems';
import { type Aim, warningsCount } from './target';

/** What settles a verdict whatever the checks say. Each holds the words or the files behind it. */
export type Obstacle = {
  code: 'blocked' | 'forbidden' | 'conflict' | 'junk' | 'commit-hook';
  details: string[];
};

/** The files of the call that wrote a story's tests first (the author), and all their text without its part and with it. */
export interface AuthoredFiles {
  files: Change[];
  texts: { before: string; after: string };
}

/** What has become of the author's tests in the worker's hands. */
export interface Authored extends AuthoredFiles {
  /** The names of those that failed one by one before the work, by their verifiers' labels. */
  failed?: Record<string, string[]>;
  /** The results with the checks as the author left them, where the worker has changed any. */
  asWritten?: CheckResult[];
  /** The worker explains a change of the checks, and can mean none but these. */
  isDisputed?: boolean;
  /** Whether the proof is of these tests, and not of the worker's own. */
  ownsProof: boolean;
}

/** All that a verdict rests on. What has not been looked into yet is unset, and speaks against nothing. */
export interface Facts {
  obstacle?: Obstacle;
  aim: Aim;
  baseline: CheckResult[];
  tolerated: Problem[];
  /** All that the agent has changed since the baseline, the loop's own files aside. */
  changes: Change[];
  /** What it changed where no commit can hold it. */
  uncommittable?: string[];
  /** The files that gained a suppression. */
  suppressed: string[];
  checks: CheckResult[];
  /** The second run, where the agent changed what the checks consist of. */
  originals?: CheckResult[];
  /** The tests that the agent edited, if they are all that the second run puts back. */
  editedTests?: string[];
  /** Whether the agent edited a script of the story's `verify`, as the story asked. */
  editedOwnCheck?: boolean;
  /** The labels of the story's verifiers that look for a test which the agent has added. */
  foundNewCase?: string[];
  /** Whether the work changed what the checks consist of, and whether the story's `mayChange` covers all that matters. */
  changedChecks?: boolean;
  permitted?: boolean;
  /** Whether the agent says that its work is failing tests, and whether it has done nothing but add to the tests. */
  testsFirst?: boolean;
  onlyAddsTests?: boolean;
  /** The tests that were written before the work, or why `testsFirst` brought none. */
  authored?: Authored;
  untestable?: string;
  requireProof?: boolean;
  proof?: Proof;
  /** The results of the verifiers that run only when all else has passed. */
  gate?: CheckResult[];
  /** The problems that verifiers without a baseline have with the originals, and not without. */
  hiddenLater?: Problem[];
  /** Why the reviewer did not pass it. */
  reviewerObjects?: string[];
  claimed: boolean;
  /** The agent crashed, ran out of time, or said that it is not finished. */
  brokeOff?: boolean;
  /** Whether the agent explained its changes to the checks. */
  explained: boolean;
  explanation?: string;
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

/** What is known of whether the agent's tests depend on the change. */
export interface Proof {
  /** They fail by an assertion on the old code, or with this one token changed. */
  shown?: 'old-code' | Mutant;
  /** A changed line in which they notice nothing. */
  unnoticed?: Mutant;
  /** The checks count no tests, but they fail on the old code. */
  failsUncounted?: boolean;
}
