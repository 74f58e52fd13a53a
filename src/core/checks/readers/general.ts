import type { Format } from './reader';

const SEVERITY = /^(?:fatal )?(error|warning|[EWCF](?=:))(?:\[([\w-]+)\])?: (.*)$/i;
/** flake8 and pylint put the code first; gcc, mypy and shellcheck put it last. */
const LEADING_CODE = /^([A-Z]{1,4}\d{3,4}):? (.*)$/;
const TRAILING_CODE = / \[(?:-Werror=|-W)?([\w+-]+)=?\]$/;

/** `file:line: message` and `file:line:column: message`, for the lines that no other reader knows. */
export const general: Format = (found) => ({
  rules: [
    [
      /^((?:[A-Za-z]:)?[^\s:][^:]*):(\d+)(?::(\d+))?: +(\S.*)$/,
      (file = '', line, column, text = '') => {
        if (/^(?:note|info|help|hint):/i.test(text)) return;
        const [, word, ownCode, rest = text] = SEVERITY.exec(text) ?? [];
        const [, leadingCode, message = rest] = LEADING_CODE.exec(rest) ?? [];
        const code = ownCode ?? leadingCode ?? (word && TRAILING_CODE.exec(message)?.[1]);
        found.diagnostic(
          { file, line, column, code, severity: word, message, stage: 'output' },
          (word ?? code) ? found.labelled : found.unlabelled,
        );
      },
    ],
  ],
});
