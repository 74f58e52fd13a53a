import type { CheckResult } from '../checks/result';

/** A number, with the word or sign that stands before it: `row 3`, `#3`, `[case3`. */
const NUMBERED = /(?:\p{L}+ ?|[^\p{L}\d]*)\d+/gu;

const numbersIn = (name: string): string[] => name.match(NUMBERED) ?? [];
const shapeOf = (name: string): string => name.replace(/\d+/g, '0');
const valueOf = (numbered = ''): string => numbered.replace(/^\D*/, '');

/**
 * `after`, with the old names for tests that were merely renumbered, as by a new row in a table of cases. What
 * tells that from a test that was swapped for another: a different test has moved into the old number.
 */
export function withOldNumbers(before: CheckResult, after: CheckResult): CheckResult {
  const namesIn = ({ tests }: CheckResult): Set<string> => new Set(tests.map(({ name }) => name));
  const [had, has] = [namesIn(before), namesIn(after)];
  const gone = [...had].filter((name) => !has.has(name));
  if (gone.length === 0) return after;

  const taken = new Set<string>();
  const byShape = new Map<string, Map<string, string[]>>();
  for (const name of [...has].filter((each) => !had.has(each))) {
    const [shape, numbers] = [shapeOf(name), numbersIn(name)];
    for (const number of numbers) taken.add(number);
    byShape.set(shape, (byShape.get(shape) ?? new Map<string, string[]>()).set(name, numbers));
  }
  const oldNames = new Map<string, string>();
  for (const old of gone) {
    const [numbers, candidates] = [numbersIn(old), byShape.get(shapeOf(old))];
    for (const [name, now] of candidates ?? []) {
      if (!hasMoved(numbers, now, taken)) continue;
      oldNames.set(name, old);
      candidates?.delete(name);
      break;
    }
  }
  return {
    ...after,
    tests: after.tests.map((test) => ({ ...test, name: oldNames.get(test.name) ?? test.name })),
  };
}

/** One number has changed, wherever it stands (pytest repeats it), and its old place is `taken`, or is a line. */
function hasMoved(was: string[], is: string[], taken: ReadonlySet<string>): boolean {
  const changed = [...was.keys()].filter((at) => was[at] !== is[at]);
  const steps = new Set(changed.map((at) => `${valueOf(was[at])} ${valueOf(is[at])}`));
  const place = was[changed[0] ?? 0] ?? '';
  return steps.size === 1 && (taken.has(place) || /^line /i.test(place));
}
