import type { FailureText } from '../output/failure';
import { javacDiagnostic } from './javac';
import { countsIn, type Format } from './reader';

/** javac through the compiler plugin, and Surefire. */
export const maven: Format = (found) => {
  let testClass = '';
  let failure: FailureText | undefined;

  return {
    rules: [
      [
        /^\[(ERROR|WARNING)\] (?:\/(?=\w:))?(.+\.java):\[(\d+)(?:,(\d+))?\] (?:error: )?(.*)$/,
        (severity, file, line, column, message = '') =>
          javacDiagnostic(found, { file, line, column, severity, message }),
      ],
      [
        /^(?:\[\w+\] )?Tests run: (\d+), (Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$/,
        (total, summary) => found.count(countsIn(summary, total)),
      ],
      [/^(?:\[\w+\] )?Tests run: \d+, .*?(?: in (\S+))?$/, (name = '') => (testClass = name)],
      [
        /^(?:\[ERROR\] )?(\S.*?) (?: |-- )Time elapsed: [\d.,]+ s(?:ec)? +<<< (?:FAILURE|ERROR)!$/,
        (printed = '') => {
          // By Surefire's version: `method(pkg.Class)`, `method` or `pkg.Class.method`.
          const name = printed.replace(
            /^(.+)\(((?:\w+\.)*[\w$]*Test[\w$]*|(?:\w+\.)+[\w$]+)\)$/,
            (all, method: string, owner: string) => (method.includes('.') ? all : `${owner}.${method}`),
          );
          failure = found.failure([/^\w+\./.test(name) || !testClass ? name : `${testClass}.${name}`]);
        },
      ],
      [/^\[INFO\] No tests to run\.$/, () => found.count({})],
    ],
    other(line) {
      if (failure && /^\[(?:INFO|WARNING|ERROR)\]/.test(line)) failure = undefined;
      failure?.add(line);
    },
  };
};
