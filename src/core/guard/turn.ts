import type { Head } from '../git/head';
import type { HookState } from '../git/hooks';
import type { Staging } from '../git/staging';
import type { StashEntry } from '../git/stash';

/** How things stood when an agent was let in. It is stored, so that the guard can do its work after a crash too. */
export interface Turn {
  tree: string;
  head: Head;
  staging: Staging;
  /** The tree before any of the agent's work, in this turn or an earlier one. */
  base: string;
  userFiles: string[];
  protect: string[];
  allow?: string[];
  onlyTests?: boolean;
  since: number;
  /** Unset in a turn that release 0.1.0 began. */
  git?: GitState;
}

/** What git keeps besides files, commits and the index. */
export interface GitState {
  hooks: HookState;
  /** Globs of the hooks among the project's files that the user has asked to have changed. */
  mayChange: string[];
  stash: StashEntry[];
  /** The repositories inside this one that are no submodules. */
  repositories: string[];
  nestedWork: Record<string, string>;
}
