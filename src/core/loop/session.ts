import type { Config, Verifier } from '../config/config';
import type { Journal } from '../journal/journal';
import { runRefs } from '../journal/prune';
import type { Problem } from '../verdict/problems';

/** What judging work takes. A run has one, and so has an action of the user's. */
export interface Session {
  config: Config;
  journal: Journal;
  /** Its reason is the `Stop` that ends the run. */
  signal: AbortSignal;
  verifiers: Verifier[];
  /** There were no verifiers at the start, so they are looked for after each attempt. */
  detecting: boolean;
  testEdits: 'explain' | 'forbid';
  /** The problems that are none of this run's business. Unset until the first baseline. */
  tolerated?: Problem[];
  flaky: Set<string>;
}

let serial = 0;

/** A ref of the run that nothing else uses, whatever process wrote to the run before. */
export function newRef(journal: Journal, name: string): string {
  return `${runRefs(journal.id)}${name}-${Date.now().toString(36)}${(serial++).toString(36)}`;
}
