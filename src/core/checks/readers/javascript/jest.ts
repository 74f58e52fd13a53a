import type { FailureText } from '../../output/failure';
import { countsIn, type Format, isIndented } from '../reader';

const CODE_FRAME = /^ +(?:> )?(?:\d+ )?\|/;

/** A `PASS` or `FAIL` line for each file, its tests with `--verbose`, then a `●` block for each failure. */
export const jest: Format = (found) => {
  let file: string | undefined;
  let suites: string[] = [];
  let block: { failure?: FailureText } | undefined;
  const unloaded = new Set<string>();

  const list = (indent: string, title: string, status: 'passed' | 'failed' | 'skipped'): void => {
    if (file) found.test([file, ...suites.slice(0, indent.length / 2 - 1), title], status, file);
  };
  const failureOf = (path: string, title: string): FailureText | undefined => {
    if (title === 'Console' || /^(?:Validation|Deprecation) Warning|^Cannot log after/.test(title))
      return undefined;
    if (title !== 'Test suite failed to run') return found.failure([path, ...title.split(' › ')], path);
    unloaded.add(path);
    return found.unloaded(path);
  };

  return {
    claims(line) {
      if (block && !isIndented(line, 4)) block = undefined;
      if (block && !CODE_FRAME.test(line)) block.failure?.add(line);
      return block !== undefined;
    },
    rules: [
      [
        /^ ?(?:PASS|FAIL) (?!.* [>[] ) ?(.+\.[cm]?[jt]sx?)(?: \([\d.]+ ?m?s.*\))?$/,
        (path = '') => {
          // A project's display name may stand before the path.
          file = found.paths.relative(path.replace(/^[^\s/\\]+ +(?=\S+\/)/, ''));
          suites = [];
        },
      ],
      [/^ {2}● (.*)$/, (title = '') => (block = file ? { failure: failureOf(file, title) } : undefined)],
      [
        /^((?: {2})+)([✓√✕×]) (.*?)(?: \([\d.]+ ?m?s\))?$/,
        (indent = '', mark = '', title = '') =>
          list(indent, title, '✓√'.includes(mark) ? 'passed' : 'failed'),
      ],
      [/^((?: {2})+)(?:○ skipped|✎ todo) (.*)$/, (indent = '', title = '') => list(indent, title, 'skipped')],
      [
        /^Tests: +(.*\d+ total)$/,
        (summary) => {
          found.count(countsIn(summary));
          found.count({ failed: unloaded.size });
          unloaded.clear();
          file = undefined;
        },
      ],
      [/^No tests found, exiting with code \d$/, () => found.count({})],
    ],
    other(line) {
      if (!file || !line.startsWith('  ')) return;
      const title = line.trimStart();
      suites = [...suites.slice(0, (line.length - title.length) / 2 - 1), title];
    },
  };
};
