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
  /** The goal check added it. Never taken from an agent at work. */
  isGap?: true;
  /** It waits for every open story of a lower stage. One number for each story keeps a long plan linear. */
  stage?: number;
  /** No other story runs beside it. */
  alone?: true;
  /** The plan leaves it out. The user can still ask for an optional one. The dependants of one on hold wait. */
  skipped?: 'optional' | 'cancelled' | 'on-hold';
  /** A checkpoint may need no change. Tests are meant to fail until a later story is done. */
  kind?: 'checkpoint' | 'tests';
  background?: Background;
  /** The stories that its boxes are if the file is read as a plain checklist, as earlier versions did. */
  former?: Pick<Story, 'id' | 'title'>[];
  /** What the done marker says. */
  done: boolean;
  /** Where the story begins in the file, from 1. */
  line: number;
}

/** What surrounds a story in another tool's plan. Stories share these texts. */
export interface Background {
  /** Its headings or its group, with their text. */
  section: string;
  /** The text outside all stories. */
  plan: string;
  /** The documents that go with the plan, from the plan's folder and with `/`. */
  files: string[];
}

/** A plan as it was read. It never changes: an edit gives a new plan, and writing it is the caller's step. */
export interface Plan {
  /** An absolute path. */
  file: string;
  bytes: Buffer;
  /** In file order. */
  stories: readonly Story[];
  branchName?: string;
  /** The tool whose format it has, unless it is a plain list or checklist. */
  tool?: string;
  /** What it says of the work as a whole. */
  description?: string;
  /** The open boxes that are no stories, such as criteria for a person to check. */
  forUser?: string[];
  /** The commands that it names as checks. They are offered, and never run unasked. */
  checks?: string[];
  warnings: string[];
}

/** A story to add to a plan. It starts open. */
export type NewStory = Pick<Story, 'id' | 'title'> &
  Partial<Pick<Story, 'description' | 'criteria' | 'priority' | 'dependsOn' | UsersPart>>;

/** The parts of a story that only the user writes. */
type UsersPart = 'verify' | 'mayChange' | 'model' | 'issue' | 'isGap';
