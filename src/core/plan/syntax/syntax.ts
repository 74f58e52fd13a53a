import type { Span, Splice } from '../../text/source';
import type { ListNode, MapNode, Tree } from '../../text/tree';

export type Literal = string | number | boolean;

export interface Parsed {
  tree: Tree | undefined;
  /** Parts of the text refer to others, so a story cannot be read or changed apart from the rest. */
  linked?: boolean;
}

/** JSON or YAML. Each reads into the same tree, and edits by splicing. */
export interface Syntax {
  /** The text of a new plan. */
  create(stories: Record<string, unknown>[]): string;
  parse(text: string): Parsed;
  replace(text: string, old: Span, value: Literal): Splice;
  addField(text: string, map: MapNode, key: string, value: unknown): Splice;
  append(text: string, list: ListNode, stories: Record<string, unknown>[]): Splice[];
}
