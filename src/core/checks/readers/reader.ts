import type { Findings } from '../output/findings';

/** A pattern, anchored at the start of the line and with no flags, and what to do with its groups. */
type Rule = [pattern: RegExp, read: (...groups: (string | undefined)[]) => void];

/** Reads one tool's lines out of one stream. Lines have no colour and no space at the end. */
export interface Reader {
  /** The first that matches is applied. */
  rules: Rule[];
  /** Asked first. True keeps a line from every rule, as inside a message that may quote any tool. */
  claims?: (line: string) => boolean;
  /** Gets the lines that match none of this reader's rules. */
  other?: (line: string) => void;
  end?: () => void;
}

export type Format = (found: Findings) => Reader;

/** Adds up what a summary such as `2 failed, 1 error` or `Failed: 2, Errors: 1` says of some words. */
export function tally(summary: string, ...words: string[]): number {
  const pattern = summary.includes(':') ? /(?<word>\w+): +(?<count>\d+)/g : /\b(?<count>\d+) (?<word>\w+)/g;
  return [...summary.matchAll(pattern)]
    .filter((match) => words.includes(match.groups?.word ?? ''))
    .reduce((sum, match) => sum + Number(match.groups?.count), 0);
}

export function severityOf(word = ''): 'error' | 'warning' {
  return word.toLowerCase().startsWith('warn') ? 'warning' : 'error';
}

export function isIndented(line: string, spaces: number): boolean {
  return line === '' || line.length - line.trimStart().length >= spaces;
}
