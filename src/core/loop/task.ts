import type { Verifier } from '../config/config';
import type { Story } from '../plan/plan';
import type { Setting } from '../prompt/build';
import type { Aim } from '../verdict/target';
import type { Assessment } from './assess';
import type { Occasion } from './checks';
import type { Slot, Work } from './work';

/** What a goal asks of an iteration. This is all that differs between the loops. */
export interface Task {
  /** Where its unfinished work is remembered. */
  slot: Slot;
  /** Unfinished work is taken up again only for the same subject. */
  subject: string;
  story?: Story;
  aim: Aim;
  /** Verifiers besides the project's. */
  verify: Verifier[];
  /** Verifiers that run only when all else is accepted. */
  gate: Verifier[];
  /** What the agent promises when it is done. */
  promise: string;
  prompt(setting: Setting, scene: Scene): string;
  /** Commits the work where that is due. A commit hook may still turn the verdict. */
  settle(scene: Scene, assessment: Assessment): Promise<Assessment>;
}

/** One piece of work in one working tree. */
export interface Scene extends Occasion {
  task: Task;
  work: Work;
}
