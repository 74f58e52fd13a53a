import type { Format } from '../reader';

/** With one of the parser's errors anywhere, no type is checked. Other TS1xxx codes come from the checker. */
const SYNTAX = /^TS(?!1192)(?:1[01]\d\d|138[12]|14[34]\d|170(?:02|08|14|15))$/;
const OPTIONS = /^TS(?:5\d{3}|6046|6053|18003)$/;

/** `file(1,2): error TS2322: Message`, or with `--pretty`, `file:1:2 - error TS2322: Message`. */
export const tsc: Format = (found) => {
  const report = (
    ...[file, line, column, severity, code = '', message = '']: (string | undefined)[]
  ): void => {
    const stoppedAt = SYNTAX.test(code) ? 'syntax' : (!file || OPTIONS.test(code)) && 'options';
    found.diagnostic({ file, line, column, code, severity, message, stage: 'tsc', stoppedAt });
  };
  return {
    rules: [
      [/^(?:(\S.*?)\((\d+),(\d+)\): )?(error|warning) (TS\d+): (.*)$/, report],
      [/^(\S.*?):(\d+):(\d+) - (error|warning) (TS\d+): (.*)$/, report],
    ],
  };
};
