import type { FailureText } from '../../output/failure';
import type { Findings } from '../../output/findings';
import type { TestCounts } from '../../result';
import { type Format, isIndented, statusOf } from '../reader';

const MAX_DETAILS = 200;

/** A result line, and the YAML block below it. */
interface Point {
  titles: string[];
  status: keyof TestCounts;
  indent: number;
  details: string[];
}

/** One line of the summary, which both of Node's reporters print. */
export function countNodeTests(found: Findings, word = '', count = ''): void {
  const status = statusOf(word);
  if (status) found.count({ [status]: Number(count) });
}

/** Node reports a file that crashed as a test with the file's name, after the file's own output. */
export function nodeFailure(
  found: Findings,
  titles: string[],
  lastError: string,
  file?: string,
): FailureText {
  const [title = ''] = titles;
  const isFile = titles.length === 1 && /^(?:\S+|(?:\/|\w:\\).+)\.[cm]?[jt]sx?$/.test(title);
  if (!isFile) return found.failure(titles, file);
  const failure = found.unloaded(title);
  failure.add(lastError);
  return failure;
}

/** TAP, as `node --test` prints it into a pipe before Node 23. */
export const nodeTap: Format = (found) => {
  let hasBegun = false;
  /** What a test prints becomes a comment too, but the summary follows the plan. */
  let isAfterPlan = false;
  let suites: string[] = [];
  let point: Point | undefined;
  let lastError = '';

  const close = (): void => {
    if (point) report(found, point, lastError);
    point = undefined;
  };
  const titlesAt = (indent: string, title: string): string[] => [
    ...suites.slice(0, indent.length / 4),
    title.replace(/\\([#\\])/g, '$1'),
  ];

  return {
    claims(line) {
      if (!point) return false;
      const isDetail = point.details.length > 0 ? isIndented(line, point.indent) : line.trim() === '---';
      if (!isDetail) close();
      else if (point.details.length < MAX_DETAILS) point.details.push(line.slice(point.indent));
      return isDetail;
    },
    rules: [
      [/^(?:TAP version \d+|(1\.\.\d+))$/, (plan) => ([hasBegun, isAfterPlan] = [true, plan !== undefined])],
      [/^( *)# Subtest: (.*)$/, (indent = '', title = '') => (suites = titlesAt(indent, title))],
      [
        /^( *)(not )?ok \d+ (?:- )?(.*?)( # (?:SKIP|TODO|skip|todo)\b.*)?$/,
        (indent = '', not, title = '', directive) => {
          const status = directive ? 'skipped' : not ? 'failed' : 'passed';
          if (hasBegun)
            point = { titles: titlesAt(indent, title), status, indent: indent.length + 2, details: [] };
        },
      ],
      [/^# (\w*Error\b.*)$/, (text = '') => (lastError = text)],
      [/^# ([a-z]+) +(\d+)$/, (word, count) => isAfterPlan && countNodeTests(found, word, count)],
    ],
    end: close,
  };
};

function report(found: Findings, { titles, status, details }: Point, lastError: string): void {
  const failsItself = status === 'failed' && !details.includes("failureType: 'subtestsFailed'");
  if (details.includes("type: 'suite'") && !failsItself) return;
  if (status !== 'failed') {
    found.test(titles, status);
    return;
  }
  const [, file, line] = /^(.+):(\d+):\d+$/.exec(field(details, 'location')[0] ?? '') ?? [];
  const failure = nodeFailure(found, titles, lastError, file);
  for (const text of field(details, 'error')) failure.add(text);
  for (const key of ['expected', 'actual']) {
    const [value, ...more] = field(details, key);
    if (value !== undefined && more.length === 0) failure.add(`${key}: ${value}`);
  }
  for (const text of field(details, 'stack')) failure.add(`at ${text.trim()}`);
  if (file) failure.frame(file, Number(line));
}

/** The lines of a YAML scalar. */
function field(details: string[], key: string): string[] {
  const start = details.findIndex((line) => line.startsWith(`${key}: `));
  const value = details[start]?.slice(key.length + 2);
  if (value === undefined) return [];
  if (value !== '|-') return [value.replace(/^(['"`])(.*)\1$/, '$2')];
  const rest = details.slice(start + 1);
  const end = rest.findIndex((line) => !isIndented(line, 2));
  return (end < 0 ? rest : rest.slice(0, end)).map((line) => line.slice(2));
}
