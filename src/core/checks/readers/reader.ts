import type { Findings } from '../output/findings';
import type { TestCounts } from '../result';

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

/** Tools' words for how a test ended. */
const STATUSES = {
  passed: /^(?:ok|x?pass(?:ed)?|succeeded)$/i,
  failed: /^(?:fail(?:ed|ures)?|errors?|cancelled)$/i,
  skipped: /^(?:skip(?:ped)?|ignored|todo|xfail(?:ed)?|incomplete)$/i,
};

export const statusOf = (word = ''): keyof TestCounts | undefined =>
  (['passed', 'failed', 'skipped'] as const).find((status) => STATUSES[status].test(word));

/** What a summary such as `2 failed, 1 error` or `Failed: 2, Errors: 1` says. Given a `total`, the rest have passed. */
export function countsIn(summary = '', total?: string): TestCounts {
  const pattern = summary.includes(':') ? /(?<word>\w+): +(?<count>\d+)/g : /\b(?<count>\d+) (?<word>\w+)/g;
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { groups } of summary.matchAll(pattern)) {
    const status = statusOf(groups?.word);
    if (status) counts[status] += Number(groups?.count);
  }
  if (total !== undefined) counts.passed = Math.max(0, Number(total) - counts.failed - counts.skipped);
  return counts;
}

export function isIndented(line: string, spaces: number): boolean {
  return line === '' || line.length - line.trimStart().length >= spaces;
}
