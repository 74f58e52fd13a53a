import type { FailureText } from '../../output/failure';
import { countsIn, type Format, statusOf } from '../reader';

const CODE_FRAME = /^ *\d+ \||^ *\^$/;
const MAX_LINES = 40;

/** `bun test`: a heading for each file, then its tests. An error is printed before the test that it fails. */
export const bun: Format = (found) => {
  let file: string | undefined;
  let printed: string[] = [];
  let crash: FailureText | undefined;
  let summary = '';

  return {
    rules: [
      [
        /^(?:::group::)?(\S.*[._](?:test|spec)\.[cm]?[jt]sx?):$/,
        (path = '') => ([file, printed, crash] = [found.paths.relative(path), [], undefined]),
      ],
      [
        /^\((pass|fail|skip|todo)\) (.*?)(?: \[[\d.]+m?s\])?$/,
        (word = '', title = '') => {
          if (file && word === 'fail') {
            const failure = found.failure([file, title], file);
            for (const line of printed) failure.add(line);
          } else if (file) found.test([file, title], statusOf(word) ?? 'skipped', file);
          [printed, crash] = [[], undefined];
        },
      ],
      [/^# Unhandled error between tests$/, () => (crash = file ? found.unloaded(file) : undefined)],
      // The tests that follow are repeated from above, without their files.
      [/^\d+ tests? (?:failed|skipped|todo):$/, () => ([file, crash] = [undefined, undefined])],
      [
        /^( +\d+ (?:pass|fail|skip|todo))$/,
        (part = '') => ([summary, crash] = [summary.slice(-100) + part, undefined]),
      ],
      [
        /^(?:Ran \d+ tests? across \d+ files?\.|The following filters did not match any test files)/,
        () => {
          found.count(countsIn(summary));
          [file, summary] = [undefined, ''];
        },
      ],
    ],
    other(line) {
      if (!file || CODE_FRAME.test(line) || /^-+$/.test(line)) return;
      if (crash) crash.add(line);
      // What came before the error is the test's own output.
      else if (/^(?:error|\w*Error): /.test(line)) printed = [line];
      else if (printed.length < MAX_LINES) printed.push(line);
    },
  };
};
