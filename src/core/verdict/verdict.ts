import type { Reason, ReasonCode } from './reasons';

/**
 * What a done story rests on.
 * - `proven`: a check that the agent did not write was red, and is green.
 * - `tested`: there are fewer problems, or a test that the agent wrote is shown to depend on the change.
 * - `claimed`: nothing broke, and nothing more is known.
 * - `approved`: the user said so.
 */
export type Evidence = 'proven' | 'tested' | 'claimed' | 'approved';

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
