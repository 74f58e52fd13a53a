import { stripVTControlCharacters } from 'node:util';
import { cargoTest } from '../readers/cargo-test';
import { dotnetTest } from '../readers/dotnet-test';
import { general } from '../readers/general';
import { goBuild } from '../readers/go-build';
import { goTest } from '../readers/go-test';
import { gradle } from '../readers/gradle';
import { biome } from '../readers/javascript/biome';
import { bun } from '../readers/javascript/bun';
import { eslint } from '../readers/javascript/eslint';
import { jest } from '../readers/javascript/jest';
import { mocha } from '../readers/javascript/mocha';
import { mochaCrash } from '../readers/javascript/mocha-crash';
import { nodeSpec } from '../readers/javascript/node-spec';
import { nodeTap } from '../readers/javascript/node-tap';
import { tsc } from '../readers/javascript/tsc';
import { vitest } from '../readers/javascript/vitest';
import { maven } from '../readers/maven';
import { msbuild } from '../readers/msbuild';
import { phpunit } from '../readers/phpunit';
import { mypy } from '../readers/python/mypy';
import { pytest } from '../readers/python/pytest';
import { ruff } from '../readers/python/ruff';
import { unittest } from '../readers/python/unittest';
import type { Format, Reader } from '../readers/reader';
import { rustc } from '../readers/rustc';
import type { Findings } from './findings';

/** All of them read all output, because `npm test` or `make` can run anything. */
const FORMATS: Format[] = [
  msbuild,
  dotnetTest,
  tsc,
  eslint,
  biome,
  nodeTap,
  nodeSpec,
  mocha,
  mochaCrash,
  jest,
  vitest,
  bun,
  pytest,
  unittest,
  ruff,
  mypy,
  goBuild,
  goTest,
  rustc,
  cargoTest,
  phpunit,
  maven,
  gradle,
];

/** A longer line keeps its start and its end, where MSBuild names the project. That bounds every pattern's work. */
const [LINE_START, LINE_END] = [900, 300];
/** What Turborepo (`web:test: `) and pnpm (`apps/web test: `) put before the lines of tasks that run together. */
const TASK = /^(?:[\w@/.-]+:|[\w.-]+\/[\w/.-]+ )(?:build|test|lint|check|type-?check)[\w:-]*:(?: |$)/;
const MAX_STREAMS = 200;

/** Reads a verifier's output as it arrives. */
export class OutputReader {
  private readonly streams = new Map<string, Stream>();

  constructor(private readonly found: Findings) {}

  /** Streams and tasks interleave by chance, so each has readers of its own. */
  read(text: string, stream: string): void {
    const short =
      text.length > LINE_START + LINE_END ? `${text.slice(0, LINE_START)}…${text.slice(-LINE_END)}` : text;
    const line = (short.includes('\x1b') ? stripVTControlCharacters(short) : short).trimEnd();
    const task = TASK.exec(line)?.[0] ?? '';
    const key = task && this.streams.size < MAX_STREAMS ? stream + task.trimEnd() : stream;
    let readers = this.streams.get(key);
    if (!readers) this.streams.set(key, (readers = new Stream(this.found)));
    readers.read(line.slice(task.length));
  }

  end(): void {
    for (const stream of this.streams.values()) stream.end();
  }
}

class Stream {
  private readonly readers: Reader[];
  private readonly claims: NonNullable<Reader['claims']>[];
  private readonly others: NonNullable<Reader['other']>[];
  private readonly fallback: Reader;
  /** Every rule in one pattern, so that an ordinary line costs one match. */
  private readonly anyRule: RegExp;

  constructor(found: Findings) {
    this.readers = FORMATS.map((format) => format(found));
    this.claims = this.readers.flatMap((reader) => reader.claims ?? []);
    this.others = this.readers.flatMap((reader) => reader.other ?? []);
    this.fallback = general(found);
    const rules = [...this.readers, this.fallback].flatMap((reader) => reader.rules);
    this.anyRule = new RegExp(`^(?:${rules.map(([pattern]) => pattern.source.slice(1)).join('|')})`);
  }

  read(line: string): void {
    for (const claims of this.claims) if (claims(line)) return;
    if (!this.anyRule.test(line)) {
      for (const other of this.others) other(line);
      return;
    }
    let isKnown = false;
    for (const reader of this.readers) {
      if (apply(reader, line)) isKnown = true;
      else reader.other?.(line);
    }
    if (!isKnown) apply(this.fallback, line);
  }

  end(): void {
    for (const reader of this.readers) reader.end?.();
  }
}

function apply({ rules }: Reader, line: string): boolean {
  for (const [pattern, read] of rules) {
    const match = pattern.exec(line);
    if (!match) continue;
    read(...match.slice(1));
    return true;
  }
  return false;
}
