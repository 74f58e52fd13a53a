import type { Failure, Outcome } from '../core/api';

export const EXIT_CODES: Record<Outcome, number> = {
  complete: 0,
  cap: 1,
  budget: 1,
  stuck: 1,
  error: 2,
  cancelled: 130,
};

export const exitCodeOf = ({ code }: Failure): number => (code === 'busy' ? 3 : EXIT_CODES.error);

/** The user stopped a command. Whatever that made it throw is no news to them. */
export class Cancelled extends Error {}
