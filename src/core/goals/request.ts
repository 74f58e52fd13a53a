import type { Config } from '../config/config';

export type Goal =
  | { kind: 'stories'; story?: string; jobs?: number }
  | { kind: 'prompt'; prompt: string; promise?: string; keepConversation?: boolean }
  | { kind: 'fix'; context?: string };

/** What the user asked for, from the terminal or the editor. */
export interface RunRequest {
  cwd: string;
  goal: Goal;
  planFile?: string;
  flags: Partial<Config>;
  /** The editor's settings. */
  settings?: unknown;
  /** Whether a prompt or fix loop commits. */
  commit?: boolean;
  worktree?: boolean;
  /** The checkout was made for this run, so the `setup` command has to run first. */
  fresh?: boolean;
}

/** How a goal ended of its own accord. */
export interface Ending {
  outcome: 'complete' | 'stuck';
  detail?: string;
  unverified?: boolean;
}
