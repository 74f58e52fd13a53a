import { createHash } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { CheckResult, Diagnostic } from '../result';

/** So many are compared one by one. More are compared by their number, so that endless output takes bounded memory. */
export const MAX_PROBLEMS = 120_000;
/** What stays of a list that has overflowed: enough to work on. */
const SAMPLE = 5000;
/** For each list, so that long lines cannot fill the memory before the count does. */
const MAX_CHARACTERS = 15_000_000;
/** Once a list's messages add up to this, a diagnostic keeps all but its message, which no comparison reads. */
const MAX_MESSAGE_CHARACTERS = 3_000_000;

type Severity = Diagnostic['severity'];

/** Values by key, up to a limit. */
export class BoundedMap<T> extends Map<string, T> {
  isFull = false;
  /** How many came after that. */
  readonly leftOut = { error: 0, warning: 0 };
  private characters = 0;

  constructor(private readonly limit = MAX_PROBLEMS) {
    super();
  }

  keep(key: string, value: T, severity: Severity = 'error'): void {
    if (this.has(key)) return;
    if (this.isFull) {
      this.leftOut[severity]++;
      return;
    }
    this.set(key, value);
    this.isFull = this.size >= this.limit || (this.characters += key.length) > MAX_CHARACTERS;
  }
}

/** Diagnostics without exact repeats. */
export class Diagnostics extends BoundedMap<Diagnostic> {
  private said = 0;

  add(diagnostic: Diagnostic): void {
    const { file, line, column, code, message, severity } = diagnostic;
    const key = [file, line, column, code, createHash('sha1').update(message).digest('binary')].join('\0');
    if (this.has(key)) return;
    const isWhole = this.isFull || (this.said += message.length) <= MAX_MESSAGE_CHARACTERS;
    // A copy, because a part of a line would keep all of that output in memory.
    this.keep(key, isWhole ? diagnostic : structuredClone({ ...diagnostic, message: '' }), severity);
  }
}

type Listing = Pick<CheckResult, 'diagnostics' | 'tests' | 'isCapped'>;

/** If one of `lists` is full: the first problems, and for each severity one diagnostic that counts all the others. */
export function abridge(listing: Listing, lists: BoundedMap<unknown>[], severities: Severity[]): Listing {
  if (!lists.some(({ isFull }) => isFull)) return listing;
  const { diagnostics, tests } = listing;
  const failing = tests.filter(({ status }) => status === 'failed');
  const rest = [
    ...diagnostics.slice(SAMPLE).map(({ severity }) => severity),
    ...failing.slice(SAMPLE).map(() => 'error'),
  ];
  const counted = severities.flatMap((severity): Diagnostic[] => {
    const inRest = rest.filter((each) => each === severity).length;
    const count = lists.reduce((sum, { leftOut }) => sum + leftOut[severity], inRest);
    const message = t`${count} more, which are too many to list.`;
    return count > 0 ? [{ severity, message, stage: 'unlisted', count }] : [];
  });
  return {
    diagnostics: [...counted, ...diagnostics.slice(0, SAMPLE)],
    tests: [...tests.filter(({ status }) => status !== 'failed'), ...failing.slice(0, SAMPLE)],
    isCapped: true,
  };
}
