import { stripVTControlCharacters } from 'node:util';
import * as formats from '../readers/formats';
import { general } from '../readers/general';
import type { Reader } from '../readers/reader';
import type { Findings } from './findings';

/** A longer line keeps its start and its end, where MSBuild names the project. That bounds every pattern's work. */
const [LINE_START, LINE_END] = [900, 300];
/** What Turborepo (`web:test: `) and pnpm (`apps/web test: `) put before the lines of tasks that run together. */
const TASK = /^(?:[\w@/.-]+:|[\w.-]+\/[\w/.-]+ )(?:build|test|lint|check|type-?check)[\w:-]*:(?: |$)/;
const MAX_STREAMS = 200;

/** Reads a verifier's output as it arrives. */
export class OutputReader {
  private readonly streams = new Map<string, (line: string) => void>();
  private readonly readers: Reader[] = [];

  constructor(private readonly found: Findings) {}

  /** Streams and tasks interleave by chance, so each has readers of its own. */
  read(text: string, stream: string): void {
    const short =
      text.length > LINE_START + LINE_END ? `${text.slice(0, LINE_START)}…${text.slice(-LINE_END)}` : text;
    const line = (short.includes('\x1b') ? stripVTControlCharacters(short) : short).trimEnd();
    const task = TASK.exec(line)?.[0] ?? '';
    const key = task && this.streams.size < MAX_STREAMS ? stream + task.trimEnd() : stream;
    if (!this.streams.has(key)) {
      const readers = Object.values(formats).map((format) => format(this.found));
      this.readers.push(...readers);
      this.streams.set(key, together(readers, general(this.found)));
    }
    this.streams.get(key)?.(line.slice(task.length));
  }

  end(): void {
    for (const reader of this.readers) reader.end?.();
  }
}

/** Gives a line to all `readers`, and to `fallback` if none has a rule for it. */
function together(readers: Reader[], fallback: Reader): (line: string) => void {
  const claims = readers.flatMap((reader) => reader.claims ?? []);
  const others = readers.flatMap((reader) => reader.other ?? []);
  const rules = [...readers, fallback].flatMap((reader) => reader.rules);
  // Every rule in one pattern, so that an ordinary line costs one match.
  const anyRule = new RegExp(`^(?:${rules.map(([pattern]) => pattern.source.slice(1)).join('|')})`);
  return (line) => {
    if (claims.some((isClaimed) => isClaimed(line))) return;
    if (!anyRule.test(line)) for (const other of others) other(line);
    else if (readers.filter((reader) => apply(reader, line)).length === 0) apply(fallback, line);
  };
}

function apply({ rules, other }: Reader, line: string): boolean {
  for (const [pattern, read] of rules) {
    const match = pattern.exec(line);
    if (!match) continue;
    read(...match.slice(1));
    return true;
  }
  other?.(line);
  return false;
}
