import { MAX_PROBLEMS } from '../../output/bounded';
import type { FailureText } from '../../output/failure';
import type { TestResult } from '../../result';
import type { Format } from '../reader';

/** Indented lines that tests print: stack frames, and the insides of objects. */
const LOGGED = /^(?:at .*[\d)]$|[}\]"']|\w+: [\d'"[{])|[,{[]$/;
/** A failing hook is charged to its test, which passes once the hook is mended. */
const HOOK = /^"(?:before|after) (?:all|each)" hook.* for "(.*)"$/;
const MAX_DEPTH = 30;

/** The `spec` reporter. Nothing marks its start, so what looks like a test counts only once the summary comes. */
export const mocha: Format = (found) => {
  let suites: string[] = [];
  let listed: { titles: string[]; status: 'passed' | 'skipped' }[] = [];
  let previous = '';
  let failuresLeft = 0;
  let heading: string[] | undefined;
  let failure: FailureText | undefined;

  const list = (indent: string, title: string, status: TestResult['status']): void => {
    const depth = indent.length / 2 - 1;
    // Tests outside any suite come first, so a later dash or number at their depth was printed by a test.
    if (status !== 'passed' && depth === 0 && suites.length > 0 && previous !== '') return;
    suites = suites.slice(0, depth);
    if (status !== 'failed' && listed.length < MAX_PROBLEMS)
      listed.push({ titles: [...suites, title], status });
    previous = title;
  };
  const commit = (status: 'passed' | 'skipped', count: number): void => {
    found.count({ [status]: count });
    // Anything before the last `count` was another tool's.
    const own = count > 0 ? listed.filter((test) => test.status === status).slice(-count) : [];
    for (const { titles } of own) found.test(titles, status);
    listed = listed.filter((test) => test.status !== status);
    suites = [];
  };
  const readHeading = (titles: string[], text: string): void => {
    heading = titles.length < MAX_DEPTH ? [...titles, text] : undefined;
    if (!text.endsWith(':')) return;
    failure = found.failure([...titles, text.slice(0, -1).replace(HOOK, '$1')]);
    heading = undefined;
  };
  const noteSuite = (line: string): void => {
    const title = line.trimStart();
    const depth = (line.length - title.length) / 2 - 1;
    if (!Number.isInteger(depth) || depth > suites.length || LOGGED.test(title)) return;
    if (depth > 0 || previous === '' || suites.length === 0) suites = [...suites.slice(0, depth), title];
  };

  return {
    claims(line) {
      const isNext = failuresLeft > 0 && /^ {2}\d+\) /.test(line);
      // Two empty lines end the last failure.
      if (isNext || (failuresLeft === 0 && line === '' && previous === '')) failure = undefined;
      if (!isNext && !heading && !failure) return false;
      if (isNext) failuresLeft--;
      if (isNext) readHeading([], line.slice(line.indexOf(')') + 2));
      else if (heading) readHeading(heading, line.trim());
      else failure?.add(line);
      previous = line;
      return true;
    },
    rules: [
      [
        /^((?: {2})+)[✔✓√] (?!.*\(\d+(?:\.\d+| )ms\))(.*?)(?: \(\d+ms\))?$/,
        (indent = '', title = '') => list(indent, title, 'passed'),
      ],
      [/^((?: {2})+)- (.*)$/, (indent = '', title = '') => list(indent, title, 'skipped')],
      [/^ {2}(\d+) passing \(\d+\w+\)$/, (count) => commit('passed', Number(count))],
      [/^ {2}(\d+) pending$/, (count) => commit('skipped', Number(count))],
      [/^ {2}(\d+) failing$/, (count) => found.count({ failed: (failuresLeft = Number(count)) })],
      // A failure's number stands in for its tick. The list at the end has its whole name.
      [/^((?: {2})+)\d+\) (.*)$/, (indent = '', title = '') => list(indent, title, 'failed')],
    ],
    other(line) {
      if (line.startsWith('  ')) noteSuite(line);
      previous = line;
    },
  };
};
