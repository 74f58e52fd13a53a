import type { FailureText } from '../output/failure';
import { javacDiagnostic } from './javac';
import { type Format, isIndented } from './reader';

/** Gradle counts tests only when one fails, so the counts are left to its XML reports. */
export const gradle: Format = (found) => {
  let failure: FailureText | undefined;
  return {
    rules: [
      [
        /^(\S.*?\.java):(\d+): (error|warning): (?:\[(\w+)\] )?(.*)$/,
        (file, line, severity, code, message = '') =>
          javacDiagnostic(found, { file, line, code, severity, message }),
      ],
      [
        /^> Task (?:\S*:([^\s:]+))?:([^\s:]+) UP-TO-DATE$/,
        (project = '', task = '') => found.upToDate.add(`${project}/build/test-results/${task}`),
      ],
      [/^([^\s>][^:]*? > .+) FAILED$/, (name = '') => (failure = found.failure([name]))],
    ],
    other(line) {
      if (line === '' || !isIndented(line, 4)) failure = undefined;
      const [, error = line, file, number] = failure ? (/^(.+) at (\S+):(\d+)$/.exec(line) ?? []) : [];
      failure?.add(error);
      if (file) failure?.frame(file, Number(number));
    },
  };
};
