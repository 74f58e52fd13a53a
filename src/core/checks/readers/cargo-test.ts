import type { FailureText } from '../output/failure';
import { countsIn, type Format, statusOf } from './reader';

/** A doc test is named with its line, which moves. */
const stable = (name: string): string =>
  name.replace(/ \(line \d+\)| - (?:should panic|compile(?: fail)?)$/g, '');

/** Rust's test harness. Cargo names the test binary on the other stream, so that cannot be part of a name. */
export const cargoTest: Format = (found) => {
  let failure: FailureText | undefined;
  return {
    rules: [
      [
        /^test (.+) \.\.\. (ok|FAILED|ignored)\b/,
        (name = '', word) => found.test([stable(name)], statusOf(word) ?? 'skipped'),
      ],
      [/^(\S+) --- FAILED$/, (name = '') => found.test([name], 'failed')],
      [/^---- (.+) stdout ----$/, (name = '') => (failure = found.failure([stable(name)]))],
      [/^thread '.* panicked at (.+):(\d+):\d+:$/, (file = '', line) => failure?.frame(file, Number(line))],
      [
        /^(?:failures:$|successes:$|stack backtrace:$|note: run with `RUST_BACKTRACE)/,
        () => (failure = undefined),
      ],
      [
        /^test result: \w+\. (.*)$/,
        (summary) => {
          failure = undefined;
          found.count(countsIn(summary));
        },
      ],
    ],
    other: (line) => failure?.add(line),
  };
};
