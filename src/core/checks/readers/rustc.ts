import type { Diagnostic } from '../result';
import { type Format, severityOf } from './reader';

const SYNTAX =
  /^(?:expected |unexpected |this file contains an unclosed|mismatched closing|unterminated |unknown start)/;

/** A heading, and its place on the next line. Cargo's own headings, such as the totals, have no place. */
export const rustc: Format = (found) => {
  let heading: { word?: string; code?: string; message: string } | undefined;
  let unlabelled: Diagnostic | undefined;

  const report = (file = '', line?: string, column?: string): void => {
    if (!heading || !file.endsWith('.rs')) return;
    const { word, code, message } = heading;
    // Crates build side by side and are named only afterwards, so the folder stands for the crate.
    const crate =
      /^(.*?)\/(?:src|tests|examples|benches)\//.exec(`./${found.paths.relative(file)}`)?.[1] ?? '.';
    const stopsEarly = (word === 'error' && !code && SYNTAX.test(message)) || undefined;
    const stage = `cargo ${crate}${stopsEarly ? ' syntax' : ''}`;
    unlabelled = found.diagnostic({
      file,
      line,
      column,
      code,
      severity: severityOf(word),
      message,
      stage,
      stopsEarly,
    });
    heading = undefined;
  };

  return {
    rules: [
      [
        /^(error|warning)(?:\[(\w+)\])?: (.*)$/,
        (word, code, message = '') => (heading = { word, code, message }),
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
