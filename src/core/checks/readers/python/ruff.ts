import type { Format } from '../reader';

/** `F401 [*] message`, or for what has no code, `invalid-syntax: message`. */
const HEADING = /^(?:([A-Z]+\d+)|(?!error:|warning:)([a-z][a-z-]+):) (?:\[\*\] )?(.*)$/;

/** The default format, `full`: a heading, then its place. The concise one is `file:line:column: message`. */
export const ruff: Format = (found) => {
  let previous = '';
  return {
    rules: [
      [
        /^ +--> (.+\.(?:pyi?|ipynb|toml))(?::cell \d+)?:(\d+):(\d+)$/,
        (file, line, column) => {
          const [, rule, code = rule, message] = HEADING.exec(previous) ?? [];
          const stoppedAt = code === 'invalid-syntax' && 'syntax';
          if (message) found.diagnostic({ file, line, column, code, message, stage: 'ruff', stoppedAt });
        },
      ],
    ],
    other: (line) => (previous = line),
  };
};
