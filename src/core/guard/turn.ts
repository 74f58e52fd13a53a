import type { Committer } from '../git/commit';
import type { Head } from '../git/head';
import type { Project } from '../git/project';
import type { Snapshots } from '../git/snapshots';
import type { Staging } from '../git/staging';

/** The loop's own files, from the root. */
export interface OwnFiles {
  plan?: string;
  progress: string;
  config: string;
}

/** The working tree that the guard watches over. */
export interface Guarded {
  project: Project;
  snapshots: Snapshots;
  committer: Committer;
  own: OwnFiles;
  /** Marks the processes that are started for it. */
  tag: string;
  /** Cuts a commit hook short. */
  signal?: AbortSignal;
}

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
  since: number;
}
