import type { Splice } from '../../text/source';
import type { ListNode, MapNode } from '../../text/tree';
import type { NewStory, Plan, Story } from '../plan';
import type { Box, Outline } from '../syntax/outline';
import type { Parsed, Syntax } from '../syntax/syntax';

/** A story as it stands in the file, with those of its parts that the format has words of its own for. */
export interface Entry extends Partial<Story> {
  /** Its span, and the keys that the loop reads. In Markdown they are those of its `ralph` comment. */
  node: MapNode;
  /** The headings and the group that it stands under, with their text. */
  section?: string;
  /** The boxes that stand for it. */
  boxes?: Box[];
  /** The edits by which the plan's tool would close it, or open it again. */
  mark: (done: boolean) => Splice[];
}

export interface Reading extends Partial<Pick<Plan, 'description' | 'checks' | 'branchName' | 'warnings'>> {
  entries: Entry[];
  /** Writes new stories after the last. */
  append: (stories: readonly NewStory[]) => Splice[];
  /** Another tool's stories run one by one, unless its plan says which may run side by side. */
  parallel?: boolean;
  /** Set for a plain list in JSON or YAML. */
  data?: Parsed & { syntax: Syntax; lists: ListNode[] };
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
