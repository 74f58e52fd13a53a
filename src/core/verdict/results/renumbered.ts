import type { CheckResult } from '../../checks/result';

/** A number, with the word or sign that stands before it: `row 3`, `#3`, `case3`. */
const NUMBERED = /(?<label>(?<!\p{L})\p{L}+ ?|[^\p{L}\d]{0,3})(?<value>\d+)/gu;
const MAX_NUMBERS = 8;

/** One number that may be a test's position, and its name without that number. */
interface Reading {
  position: string;
  rest: string;
}

/**
 * `after`, with the old names for tests that were merely renumbered, as by a new row in a table of cases. What
 * tells that from a test that was swapped for another: a different test has moved into the old position.
 */
export function withOldNumbers(before: CheckResult, after: CheckResult): CheckResult {
  const namesIn = ({ tests }: CheckResult): Set<string> => new Set(tests.map(({ name }) => name));
  const [had, has] = [namesIn(before), namesIn(after)];
  const gone = [...had].filter((name) => !has.has(name));
  if (gone.length === 0) return after;

  const taken = new Set<string>();
  const byRest = new Map<string, Set<string>>();
  for (const name of [...has].filter((each) => !had.has(each))) {
    for (const { position, rest } of readingsOf(name)) {
      taken.add(position);
      byRest.set(rest, (byRest.get(rest) ?? new Set<string>()).add(name));
    }
  }
  const oldNames = new Map<string, string>();
  for (const old of gone) {
    const [name] = readingsOf(old)
      // Line numbers move with nothing in their place.
      .filter(({ position }) => taken.has(position) || /^line /i.test(position))
      .flatMap(({ rest }) => {
        const [first] = byRest.get(rest) ?? [];
        return first ?? [];
      });
    if (name === undefined) continue;
    oldNames.set(name, old);
    for (const { rest } of readingsOf(name)) byRest.get(rest)?.delete(name);
  }
  const tests = after.tests.map((test) => ({ ...test, name: oldNames.get(test.name) ?? test.name }));
  return { ...after, tests };
}

function readingsOf(name: string): Reading[] {
  return [...name.matchAll(NUMBERED)].slice(0, MAX_NUMBERS).map(({ 0: position, index, groups }) => {
    const { label = '', value = '' } = groups ?? {};
    // pytest repeats the position after the name of each argument: `[cart0-total0]`.
    const later = name
      .slice(index + position.length)
      .replace(new RegExp(`(?<=-[a-z_]+)${value}\\b`, 'g'), '\0');
    return { position, rest: `${name.slice(0, index)}${label}\0${later}` };
  });
}
