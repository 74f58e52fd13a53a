import type { Reported } from '../output/findings';
import type { Diagnostic } from '../result';
import type { Format } from './reader';

const SYNTAX =
  /^(?:expected |unexpected |this file contains an unclosed|mismatched closing|unterminated |unknown start)/;

/** A heading, and its place on the next line. Cargo's own headings, such as the totals, have no place. */
export const rustc: Format = (found) => {
  let heading: Pick<Reported, 'severity' | 'code' | 'message'> | undefined;
  let unlabelled: Diagnostic | undefined;

  const report = (file = '', line?: string, column?: string): void => {
    if (!heading || !file.endsWith('.rs')) return;
    const { severity, code, message } = heading;
    // Crates build side by side and are named only afterwards, so the folder stands for the crate.
    const crate =
      /^(.*?)\/(?:src|tests|examples|benches)\//.exec(`./${found.paths.relative(file)}`)?.[1] ?? '.';
    const stoppedAt = severity === 'error' && !code && SYNTAX.test(message) && 'syntax';
    unlabelled = found.diagnostic({ ...heading, file, line, column, stage: `cargo ${crate}`, stoppedAt });
    heading = undefined;
  };

  return {
    rules: [
      [
        /^(error|warning)(?:\[(\w+)\])?: (.*)$/,
        (severity, code, message = '') => (heading = { severity, code, message }),
      ],
      [/^ +--> (.+):(\d+):(\d+)$/, report],
      [
        /^ +\|[ |_-]*\^+ (?!help:)(.+)$/,
        (label = '') => {
          if (unlabelled) unlabelled.message += `: ${label}`;
          unlabelled = undefined;
        },
      ],
    ],
    other(line) {
      heading = undefined;
      if (line === '') unlabelled = undefined;
    },
  };
};
