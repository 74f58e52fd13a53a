import type { FailureText } from '../../output/failure';
import { countsIn, type Format } from '../reader';

const CODE_FRAME = /^ +\d*\|/;

/**
 * Only lines with a test's full name are read: `file > suite > test`. Under a file's line the default
 * reporter also lists tests, but which ones depends on how long they took.
 */
export const vitest: Format = (found) => {
  /** Tests that failed with the same error are listed together above it. */
  let failures: FailureText[] = [];
  let isInHeading = false;
  let unloaded = 0;

  const begin = (failure: FailureText): void => {
    if (!isInHeading) failures = [];
    if (failures.length < 100) failures.push(failure);
    isInHeading = true;
  };

  return {
    rules: [
      [
        /^ ([✓↓□]) (?:\|[^|]+\| )?(\S.*?\.[cm]?[jt]sx?)(?::\d+:\d+)? > (.*?)(?: \d+ms)?(?: \(retry x\d+\))?$/,
        (mark, file = '', title = '') => found.test([file, title], mark === '✓' ? 'passed' : 'skipped', file),
      ],
      [
        /^ FAIL {2}(?:\|[^|]+\| )?(\S.*?\.[cm]?[jt]sx?) (?:> (.*)|\[ .* \])$/,
        (file = '', title) => {
          if (title === undefined) unloaded++;
          begin(title === undefined ? found.unloaded(file) : found.failure([file, title], file));
        },
      ],
      [/^⎯{3}/, () => (failures = [])],
      [
        /^ +Tests {2}(no tests|\d+ \w+.* \(\d+\))$/,
        (summary) => {
          found.count(countsIn(summary));
          found.count({ failed: unloaded });
          unloaded = 0;
        },
      ],
      [/^No test files found, exiting with code \d$/, () => found.count({})],
    ],
    other(line) {
      // Only the first line and the stack are the same for all. The diff between them is the first test's.
      const isShared = isInHeading || line.startsWith(' ❯ ');
      isInHeading = false;
      if (!CODE_FRAME.test(line))
        for (const failure of isShared ? failures : failures.slice(0, 1)) failure.add(line);
    },
  };
};
