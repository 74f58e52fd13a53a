import type { FailureText } from '../output/failure';
import { countsIn, type Format } from './reader';

/** Numbered lists of errors, failures and skipped tests, then the totals. Passing tests are not named. */
export const phpunit: Format = (found) => {
  let hasBegun = false;
  let list: string | undefined;
  let failure: FailureText | undefined;

  const count = (total = '0', summary?: string): void => {
    found.count(countsIn(summary, total));
    [list, failure] = [undefined, undefined];
  };

  return {
    rules: [
      [/^PHPUnit \d\S* by /, () => (hasBegun = true)],
      [
        /^There (?:was|were) \d+ (\w+)[\w ]*:$/,
        (kind) => ([list, failure] = [hasBegun ? kind : undefined, undefined]),
      ],
      [
        // The values of a data set follow its name, and change with the test's data.
        /^\d+\) ([\w\\]+::\S+(?: with data set (?:#\d+|".*?"))?)(?: \(.*)?$/,
        (name = '') => {
          failure = list && /^(?:error|failure)s?$/.test(list) ? found.failure([name]) : undefined;
          if (list === 'skipped' || list === 'incomplete') found.test([name], 'skipped');
        },
      ],
      [/^OK \((\d+) tests?, \d+ assertions?\)$/, count],
      [/^Tests: (\d+), (Assertions: .*)$/, count],
      [/^No tests executed!$/, count],
      [/^(?:--|FAILURES!|ERRORS!)$/, () => (failure = undefined)],
      [
        /^(?:PHP )?(?:Fatal|Parse) error: +(.*) in (.+Test\.php)(?::| on line )(\d+)$/,
        (message = '', file = '', line) => {
          const crash = found.unloaded(file);
          crash.add(message);
          crash.frame(file, Number(line));
        },
      ],
    ],
    other: (line) => failure?.add(line),
  };
};
