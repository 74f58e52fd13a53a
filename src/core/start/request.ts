import type { Config } from '../config/config';
import type { Event } from '../journal/events';
import type { Listener } from '../journal/journal';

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
  /** For the editor: a fix loop on what `finish` found red. */
  finishing?: 'branch' | 'merge';
  /** The checkout was made for this run, so the `setup` command has to run first. */
  fresh?: boolean;
}

export interface RunOptions {
  /** Aborting it cancels the run. */
  signal: AbortSignal;
  onEntry: Listener;
}

/** How a run ended. */
export type End = Omit<Extract<Event, { type: 'run-ended' }>, 'type'>;
