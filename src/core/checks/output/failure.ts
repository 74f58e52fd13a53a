import type { TestResult } from '../result';
import { isOutside, type Paths } from './paths';

const MAX_LINES = 25;
const MAX_LENGTH = 1500;

/** Lines of a stack trace. One with no `file` is known to be of no use. */
const FRAMES = [
  /^at .* in (?<file>.+):(?:line )?(?<line>\d+)$/, // .NET
  /^at (?:[\w.@]*\/)*(?<package>(?:\w+\.)*)[\w$]+\.[^.(]+\((?<file>\w+\.(?:java|kt)):(?<line>\d+)\)$/,
  /^(?:at )?[^(]* \((?<file>.+):(?<line>\d+):\d+\)(?: \{)?$/, // V8
  /^(?:at (?:async )?|❯ (?:\S+ )?)(?<file>.+):(?<line>\d+):\d+(?: \{)?$/,
  /^(?<file>\S+\.\w+|node:\S+?|(?:\/|\w:\\).+\.(?:php|go)):(?<line>\d+)(?::\d+| \+0x\w+)?$/,
  /^at \S.*[)>](?: \{)?$|\(<anonymous>\)$/,
];
const LIBRARY =
  /(?:^|\/)(?:node_modules|vendor|site-packages)\/|^(?:java|jdk|sun|org\/(?:junit|opentest4j|apache|springframework))\//;
export const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?)[/._-]|Tests?\.\w+$/;

/** Gathers what a tool says about one failing test: its words, and the frames that are the project's own. */
export class Failure {
  /** In the order of the output, so frames are in the order of the calls. */
  private readonly lines: { text: string; file?: string }[] = [];
  private indent?: number;
  private isFileSettled: boolean;

  constructor(
    private readonly test: TestResult,
    private readonly paths: Paths,
  ) {
    this.isFileSettled = test.file !== undefined;
  }

  add(text: string): void {
    const trimmed = text.trim();
    if (!trimmed) return;
    for (const pattern of FRAMES) {
      const match = pattern.exec(trimmed);
      if (!match) continue;
      const { file, line, package: folder = '' } = match.groups ?? {};
      if (file) this.frame(folder.replaceAll('.', '/') + file, Number(line));
      return;
    }
    // A diff needs its own indentation, but not the block's.
    const indent = text.length - text.trimStart().length;
    this.indent ??= indent;
    this.say(this.paths.scrub(text.slice(Math.min(indent, this.indent))));
  }

  /** The failure's place is in the test's own file. Other frames of the project go into the message. */
  frame(printed: string, line: number): void {
    const file = this.paths.relative(printed);
    if (isOutside(file) || LIBRARY.test(file)) return;
    const isTestFile = TEST_FILE.test(file);
    if (!this.isFileSettled && (isTestFile || this.test.file === undefined)) {
      Object.assign(this.test, { file, line });
      this.isFileSettled = isTestFile;
    }
    if (file === this.test.file) this.test.line ??= line;
    this.say(`at ${file}:${line}`, file);
  }

  private say(text: string, file?: string): void {
    if (this.lines.length < MAX_LINES) this.lines.push({ text, file });
    else if (file === undefined) return;
    const shown = this.lines.filter((line) => line.file === undefined || line.file !== this.test.file);
    if (shown.length > 0)
      this.test.message = shown
        .map((line) => line.text)
        .join('\n')
        .slice(0, MAX_LENGTH);
  }
}
