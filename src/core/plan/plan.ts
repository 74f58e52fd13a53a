import type { Verifier } from '../config/config';

export interface Story {
  id: string;
  title: string;
  description?: string;
  criteria: string[];
  /** Lower goes first; `Infinity` where the plan gives none. */
  priority: number;
  dependsOn: string[];
  verify: Verifier[];
  /** Globs of the checks that this story may change. Like `verify`, never taken from an agent at work. */
  mayChange: string[];
  model?: string;
  notes?: string;
  /** The number of the GitHub issue that it was drafted from. Never taken from an agent at work. */
  issue?: number;
  /** What the done marker says. */
  done: boolean;
  /** Where the story begins in the file, from 1. */
  line: number;
}

/** A plan as it was read. It never changes: an edit gives a new plan, and writing it is the caller's step. */
export interface Plan {
  /** An absolute path. */
  file: string;
  bytes: Buffer;
  /** In file order. */
  stories: readonly Story[];
  branchName?: string;
  warnings: string[];
}

/** A story to add to a plan. It starts open. */
export type NewStory = Pick<Story, 'id' | 'title'> &
  Partial<
    Pick<
      Story,
      'description' | 'criteria' | 'priority' | 'dependsOn' | 'verify' | 'mayChange' | 'model' | 'issue'
    >
  >;
