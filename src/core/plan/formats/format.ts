import type { Span, Splice } from '../../text/source';
import type { Field } from '../../text/tree';
import type { Story } from '../plan';
import type { Box, Outline } from '../syntax/outline';
import type { StoryData } from '../syntax/story-lines';

/** A story as another tool writes it. */
export interface Entry
  extends
    Span,
    Pick<Story, 'title' | 'done'>,
    Partial<Pick<Story, 'id' | 'description' | 'criteria' | 'priority' | 'dependsOn'>>,
    Pick<Story, 'stage' | 'skipped' | 'kind'> {
  /** The headings and the group that it stands under, with their text. */
  section?: string;
  /** The keys that the user has added for the loop, such as `verify`. */
  extras: Field[];
  /** The boxes that stand for it. */
  boxes?: Box[];
  /** The edits by which the tool itself would close it, or open it again. */
  mark(done: boolean): Splice[];
}

export interface Reading {
  entries: Entry[];
  /** The text outside the stories, where it bears on them all. */
  description?: string;
  /** Stories may run side by side as far as their dependencies and stages allow. Else they run one by one. */
  parallel?: boolean;
  /** The commands that the plan names as its checks. */
  checks?: string[];
  /** Writes new stories after the last. */
  append(stories: StoryData[]): Splice[];
}

export interface PlanText {
  /** An absolute path, with `/`. */
  file: string;
  text: string;
  /** It lies where the tool keeps its plans. Elsewhere its content has to show whose it is. */
  isInPlace: boolean;
}

/** The plans of one tool. A reader gives undefined for a file that is not of its format. */
export interface Format {
  name: string;
  /** From the root. `*` stands for any part of a name. */
  places: string[];
  /** Other documents lie there too, so only what this reader accepts is a plan. */
  shared?: true;
  /** What an agent should read beside the plan, from the plan's folder. */
  companions?: string[];
  /** The tool's files that bear on how the plan is read, from its folder. */
  settings?: string[];
  /** The ids that the tool can read. */
  ids?: RegExp;
  readMarkdown?: (plan: PlanText, outline: Outline) => Reading | undefined;
  readJson?: (plan: PlanText) => Reading | undefined;
}
