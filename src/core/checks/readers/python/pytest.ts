import type { FailureText } from '../../output/failure';
import { countsIn, type Format, statusOf } from '../reader';

const MAX_SECTIONS = 500;
const MAX_SECTION_LINES = 40;
const SECTION = /^_+ (?:ERROR (?:at \w+ of|collecting) )?(.*[^_ ].*?) _+$/;
const PLACE = /^(\S.*?\.py):(\d+):(?: |$)/;
const SUMMARY =
  /^(?:=+ )?((?:\d+ [a-z ]+(?:, \d+ [a-z ]+)*|no tests ran)) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/;

/** Tracebacks come first, under a short title. The summary after them has the tests' full names. */
export const pytest: Format = (found) => {
  const sections = new Map<string, string[]>();
  let section: string[] | undefined;
  let isInTracebacks = false;
  /** pytest prints this under CI, after the lines that say what differs. */
  let isInFullDiff = false;

  const readTraceback = (line: string): void => {
    const title = line.startsWith('_') && line.endsWith('_') ? SECTION.exec(line)?.[1] : undefined;
    isInFullDiff = /^E +Full diff:$/.test(line) || (isInFullDiff && line.startsWith('E'));
    // However long the message is, the places that follow it have room.
    const room = PLACE.test(line) ? 2 * MAX_SECTION_LINES : line.startsWith('E ') && MAX_SECTION_LINES;
    if (title && sections.size < MAX_SECTIONS) sections.set(title, (section = []));
    else if (title || /^-+ Captured /.test(line)) section = undefined;
    else if (section && room && section.length < room && !isInFullDiff) section.push(line);
  };
  const result = (word: string, id: string, reason?: string): void => {
    // A case's values may hold the separator too.
    const [file = '', ...titles] = id.split(/(?<!\.py::[^[]*\[.*)::/);
    const status = statusOf(word) ?? 'skipped';
    if (status !== 'failed') return void found.test([id], status, file);
    const failure = id === file ? found.unloaded(file) : found.failure([id], file);
    explain(failure, sections.get(titles.join('.') || file), reason);
  };

  return {
    claims(line) {
      if (!isInTracebacks) return false;
      isInTracebacks = !/^=+ .* =+$/.test(line) && !SUMMARY.test(line);
      if (isInTracebacks) readTraceback(line);
      return isInTracebacks;
    },
    rules: [
      [
        /^=+ (?:FAILURES|ERRORS|PASSES|warnings summary) =+$/,
        () => ([isInTracebacks, section] = [true, undefined]),
      ],
      [
        /^(?:\[gw\d+\] \[ *\d+%\] )?(PASSED|FAILED|ERROR|XFAIL|XPASS|SKIPPED) ([^\s[:][^:]*?\.py(?:::[^\s[]+(?:\[.*?\])?)?)(?: - (.*))?$/,
        (word = '', id = '', reason) => result(word, id, reason),
      ],
      [
        /^([^\s:]+\.py::.+?) (PASSED|FAILED|ERROR|XFAIL|XPASS|SKIPPED)(?: |$)/,
        (id = '', word = '') => result(word, id),
      ],
      [/^SUBFAILED\S.*? ([^\s:]+\.py::\S+)(?: - (.*))?$/, (id = '', reason) => result('FAILED', id, reason)],
      [/^ImportError while loading conftest '(.+)'\.$/, (file = '') => found.unloaded(file)],
      [
        SUMMARY,
        (summary = '') => {
          if (!/passed|failed|skipped|error|deselected|warning|no tests/.test(summary)) return;
          found.count(countsIn(summary));
          sections.clear();
        },
      ],
    ],
  };
};

function explain(failure: FailureText, lines: string[] = [], reason = ''): void {
  const errors = lines.filter((line) => line.startsWith('E ')).map((line) => line.slice(1));
  for (const text of errors.length > 0 ? errors : [reason]) failure.add(text);
  for (const [, file, line] of lines.map((text) => PLACE.exec(text) ?? [])) {
    if (file && !file.startsWith('E ')) failure.frame(file, Number(line));
  }
}
