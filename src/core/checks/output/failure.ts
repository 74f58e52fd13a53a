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
export class FailureText {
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

/** The test never reached the code that it is about. */
const NOT_LOADED = [
  /Cannot find (?:module|package) |does not provide an export named|Failed to (?:load url|resolve import)/,
  /is not exported|Export named .* not found|No ".*" export is defined|Could not locate module/,
  /\b(?:ModuleNotFound|Import)Error\b|No module named |fixture '.*' not found/,
  /unexpected keyword argument|positional arguments? but \d+ (?:was|were) given|missing \d+ required \S+ argument/,
  /\b(?:ClassNotFound|NoClassDefFound|NoSuch(?:Method|Field)|TypeLoad|Missing(?:Method|Field|Member)|RuntimeBinder)(?:Exception|Error)\b/,
  /Could not load (?:file or assembly|type)|Couldn't compile the test|^error\[E\d+\]/m,
  /Call to undefined (?:function|method)|(?:Class|Interface) ".*" not found|\bLoadError\b/,
  // Node fails a test for its subtests, and subtests for their parent.
  /^\d+ subtests? failed$|did not finish before its parent/m,
];

/** In the test's own lines these mean a name that is not there. In the code under test they are a bug. */
const NOT_DEFINED = [
  / is not (?:a function|a constructor|defined|iterable|an object)\b|Cannot (?:read propert|destructure)/,
  /does not exist in the provided object|property .* does not exist|non-existent property|must be a method/i,
  /\b(?:Attribute|Name|NoMethod|FileNotFound)Error\b|\bENOENT\b/,
];

/** Whether a test got as far as the code under test, and failed by an assertion or an exception there. */
export function ranAndFailed({ status, unloaded, message }: TestResult): boolean {
  if (status !== 'failed' || unloaded || message === undefined) return false;
  if (NOT_LOADED.some((pattern) => pattern.test(message))) return false;
  const frames = [...message.matchAll(/^at (.+):\d+$/gm)];
  const isFromSource = frames.some(([, file = '']) => !TEST_FILE.test(file));
  return isFromSource || !NOT_DEFINED.some((pattern) => pattern.test(message));
}
