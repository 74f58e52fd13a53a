import path from 'node:path';
import type { Format } from './reader';

/** `go build` and `go vet`: `file.go:3:9: message`. A logger's lines have no column. */
export const goBuild: Format = (found) => ({
  rules: [
    [
      /^(?:vet(?:\.exe)?: )?((?:\w:)?[^\s:][^:]*\.go):(\d+):(\d+): (.*)$/,
      (file = '', line, column, message = '') => {
        const stoppedAt = /^(?:syntax error|expected )/.test(message) && 'syntax';
        const stage = `go ${path.posix.dirname(found.paths.relative(file))}`;
        found.diagnostic({ file, line, column, message, stage, stoppedAt });
      },
    ],
  ],
});
