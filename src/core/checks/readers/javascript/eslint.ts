import type { Format } from '../reader';

/** The default format, `stylish`: a file's path, then a row for each of its problems. */
export const eslint: Format = (found) => {
  let file: string | undefined;
  return {
    rules: [
      [
        /^ +(\d+):(\d+) +(error|warning) {2}(.*)$/,
        (line, column, severity, text = '') => {
          if (!file || !/\.\w+$/.test(file)) return;
          const gap = text.lastIndexOf('  ');
          const code = gap > 0 ? /^[\w@/-]+$/.exec(text.slice(gap + 2))?.[0] : undefined;
          const message = (code ? text.slice(0, gap) : text).trim();
          const stoppedAt = message.startsWith('Parsing error') && 'syntax';
          found.diagnostic({ file, line, column, code, severity, message, stage: 'eslint', stoppedAt });
        },
      ],
    ],
    other(line) {
      // A message of several lines must not be taken for the next file.
      if (line === '') file = undefined;
      else if (file === undefined || /^(?:\/|\w:\\)/.test(line)) file = line;
    },
  };
};
