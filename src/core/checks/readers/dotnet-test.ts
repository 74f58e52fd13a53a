import type { FailureText } from '../output/failure';
import { countsIn, type Format } from './reader';

/** `dotnet test`, through VSTest (`Failed Name [3 ms]`) or Microsoft.Testing.Platform (`failed Name (3ms)`). */
export const dotnetTest: Format = (found) => {
  let failure: FailureText | undefined;
  let hasBegun = false;
  let isInSummary = false;

  const result = (word = '', name = ''): void => {
    const status = word.toLowerCase();
    failure = status === 'failed' ? found.failure([name]) : undefined;
    if (status === 'passed' || status === 'skipped') found.test([name], status);
  };
  const count = (summary?: string): void => {
    failure = undefined;
    found.count(countsIn(summary));
  };

  return {
    rules: [
      [/^(?:Test run for |Running tests from |Starting test execution|Run tests: )/, () => (hasBegun = true)],
      [/^ {2}(Passed|Failed|Skipped) (.+) \[(?:< )?\d[\d hms]*\]$/, result],
      [
        /^ {0,2}(passed|failed|skipped) (?:\(canceled\) )?(.+) \(\d[\d hms]*s\)$/,
        (word, name) => hasBegun && result(word, name),
      ],
      // A test that took no time has no duration, and then looks like prose: `Failed to restore`.
      [
        /^ {2}(Passed|Failed|Skipped) ([^\s(]+(?: ?\(.*\))?)$/,
        (word, name) => hasBegun && result(word, name),
      ],
      [/^ *(?:Passed|Failed|Skipped)! +- (Failed: +\d+, Passed: .*)$/, count],
      [/^(?:Total tests: \d+$|Test run summary: )/, () => (isInSummary = true)],
      [/^ +((?:Passed|Failed|Skipped|succeeded|failed|skipped): \d+)$/, (part) => isInSummary && count(part)],
      [/^ +(?:Total time|duration): /, () => (isInSummary = false)],
      [/^No test (?:is available in|matches the given testcase filter) /, () => count()],
      [/^ {2}(?:Error Message|Stack Trace):$/, () => undefined],
      [
        /^(?: {2}Standard (?:Output|Error) Messages:|Test Run \w+\.$|\[xUnit\.net )/,
        () => (failure = undefined),
      ],
    ],
    other: (line) => failure?.add(line),
  };
};
