import { MAX_PROBLEMS } from '../output/bounded';
import type { TestCounts } from '../result';
import { type Format, statusOf } from './reader';

const MAX_LINES = 40;
const MAX_EXPLAINED = 200;

/** Tests come first and their package's name last. Only `-v` names those that pass, and nothing counts them. */
export const goTest: Format = (found) => {
  const results = new Map<string, keyof TestCounts>();
  const printed = new Map<string, string[]>();
  let current: string[] | undefined;
  let isVerbose = false;
  let isCountKnown = true;
  let counts: TestCounts | undefined;

  const listenTo = (name: string): void => {
    if (!printed.has(name) && printed.size < MAX_EXPLAINED) printed.set(name, []);
    current = printed.get(name);
  };
  const explain = (titles: string[], lines: string[] = []): void => {
    // `t.Fail()` says nothing, but a test that Go names has compiled and run.
    const failure = found.failure(titles, undefined, { ran: true });
    for (const text of lines) {
      const [, file, line, message = text] = /^ +(\S+\.go):(\d+): ?(.*)$/.exec(text) ?? [];
      failure.add(message);
      if (file) failure.frame(file, Number(line));
    }
  };
  const endPackage = (word = '', name = '', note = ''): void => {
    counts ??= { passed: 0, failed: 0, skipped: 0 };
    for (const [test, status] of results) {
      counts[status]++;
      if (status === 'failed') explain([name, test], printed.get(test));
      else found.test([name, test], status);
    }
    if (word === 'FAIL' && ![...results.values()].includes('failed')) {
      // It did not build, or it died outside any test.
      counts.failed++;
      const failure = found.failure([name], undefined, { unloaded: true });
      for (const line of current ?? [note]) failure.add(line);
    }
    isCountKnown &&= isVerbose || /\[(?:no test|\w+ failed)/.test(note);
    results.clear();
    printed.clear();
    current = undefined;
    isVerbose = false;
  };

  return {
    rules: [
      [
        /^=== (?:RUN|CONT|NAME|PAUSE) +(\S+)$/,
        (name = '') => {
          isVerbose = true;
          listenTo(name);
        },
      ],
      [
        /^ *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/,
        (word = '', name = '') => {
          if (results.size < MAX_PROBLEMS) results.set(name, statusOf(word) ?? 'failed');
          if (word === 'FAIL') listenTo(name);
          else printed.delete(name);
        },
      ],
      [/^(ok|FAIL|\?) *\t(\S+)\s(.*)$/, endPackage],
      [/^(panic: .*)$/, (line = '') => (current ??= []).length < MAX_LINES && current.push(line)],
    ],
    other(line) {
      if (current && current.length < MAX_LINES && /^\s/.test(line)) current.push(line);
    },
    end: () => counts && isCountKnown && found.count(counts),
  };
};
