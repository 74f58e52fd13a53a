import type { Outcome } from '../journal/events';

/** Ends a run before its goal is reached. It is thrown, so that it unwinds whatever step is under way. */
export class Stop extends Error {
  constructor(
    readonly outcome: Exclude<Outcome, 'complete' | 'error'>,
    readonly detail?: string,
  ) {
    super(outcome);
  }
}
