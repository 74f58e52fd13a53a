import type { Diagnostic } from '../../result';
import { type Format, isIndented } from '../reader';

const CODE = /^(.*?) +\[([a-z][a-z-]*)\]$/;
const MAX_WRAPPED = 2000;

/** `file.py:7: error: Message  [code]`. With `pretty` the message wraps, and the code ends its last line. */
export const mypy: Format = (found) => {
  let last: Diagnostic | undefined;
  let wrapped: string | undefined;

  const readCode = (text: string): void => {
    const [, message, code] = CODE.exec(text) ?? [];
    if (last && message) Object.assign(last, { message: found.paths.scrub(message), code });
    wrapped = code || text.length > MAX_WRAPPED ? undefined : text;
  };

  return {
    rules: [
      [
        /^(\S.*?\.pyi?):(\d+)(?::(\d+))?(?::\d+:\d+)?: error: (.*)$/,
        (file, line, column, message = '') => {
          last = found.diagnostic({ file, line, column, message, stage: 'mypy' }, found.labelled);
          readCode(message);
        },
      ],
      [
        /^Found \d+ errors? in \d+ files? \(errors prevented further checking\)$/,
        () => last && Object.assign(last, { stage: 'mypy syntax', stopsEarly: true }),
      ],
    ],
    other(line) {
      if (wrapped === undefined) return;
      if (isIndented(line, 1) || /^\S+:\d+:/.test(line)) wrapped = undefined;
      else readCode(`${wrapped} ${line}`);
    },
  };
};
