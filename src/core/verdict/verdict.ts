/**
 * What a done story rests on.
 * - `proven`: a check that the agent did not write was red, and is green.
 * - `tested`: there are fewer problems, or a test that the agent wrote is shown to depend on the change.
 * - `claimed`: nothing broke, and nothing more is known.
 * - `approved`: the user said so.
 */
export type Evidence = 'proven' | 'tested' | 'claimed' | 'approved';

export type ReasonCode =
  | 'blocked'
  | 'forbidden'
  | 'junk'
  | 'suppressed'
  | 'worse'
  | 'tests-changed'
  | 'weakened'
  | 'target-unmet'
  | 'no-progress'
  | 'still-red'
  | 'no-claim'
  | 'no-change'
  | 'unproven'
  | 'reviewer'
  | 'commit-hook'
  | 'conflict'
  | 'disputed'
  | 'already-done'
  | 'target-deleted';

export interface Reason {
  code: ReasonCode;
  /** The failures, files or words behind it, each as plain text. */
  details: string[];
}

export type Verdict =
  | { kind: 'accepted'; evidence: Evidence }
  | { kind: 'rejected'; reason: Reason }
  | { kind: 'review'; reason: Reason };

export const accepted = (evidence: Evidence): Verdict => ({ kind: 'accepted', evidence });
export const rejected = (code: ReasonCode, details: string[] = []): Verdict => ({
  kind: 'rejected',
  reason: { code, details },
});

/** Nothing is wrong with such work but that it is not finished. In a prompt or fix loop it is a step on the way. */
export const isUnfinished = ({ code }: Reason): boolean => code === 'still-red' || code === 'no-claim';
