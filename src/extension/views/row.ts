import type { Status } from '../../core/api';

/** What one root looks like now. Every view is a function of a list of these. */
export interface RootStatus {
  root: string;
  status: Status;
}

/** What a command is about. Rows, buttons and the report's links all hand one to their command. */
export interface Target {
  root: string;
  story?: string;
  run?: string;
  /** A commit or a ref, to be compared with its parent. `files` narrows it. */
  diff?: { commitish: string; title: string; files?: string[] };
  log?: string;
  lesson?: string;
}

/** A codicon, and the theme colour to draw it in. */
export type Icon = [id: string, color?: string];

/** One line of a tree, as plain data. */
export interface Row {
  /** Tells it from its siblings where its place among them may change, so that the selection stays. */
  key?: string;
  label: string;
  description?: string;
  icon?: Icon;
  tooltip?: string;
  /** Words that the menus in package.json match on. */
  tags?: string[];
  target: Target;
  /** What a click or Enter does with `target`. */
  command?: string;
  expanded?: boolean;
  children?: () => Row[];
}

export const GOOD = 'testing.iconPassed';
export const BAD = 'testing.iconFailed';
export const ATTENTION = 'list.warningForeground';
export const QUIET = 'testing.iconUnset';

export const paragraphs = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');
