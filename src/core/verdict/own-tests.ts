import type { CheckResult, TestResult } from '../checks/result';
import type { Facts } from './facts';
import { failingTests, findResult, labelOf } from './results/problems';
import { withOldNumbers } from './results/renumbered';
import { hasRunTests, namesPassingTests, standsForFile, testNames, testsPassed } from './results/test-run';

// The tests that the agent wrote, and what it takes for them to show anything.

/** A string that is a call's first argument. */
const TITLE = /\(\s*(['"`])(.{1,200}?)\1\s*,/g;
const CLASS_AND_METHOD = /^(?:\S*[.+$])?([\p{L}\p{N}_]+)\.([\p{L}\p{N}_]+)$/u;
const PLACEHOLDER = /%[sdifjop#]|\$\{[^}]*\}|\$[\w.]+/;

/** How many tests pass that the baseline did not have. */
function countNewTests(before: CheckResult | undefined, result: CheckResult): number {
  const after = before ? withOldNumbers(before, result) : result;
  const had = new Set(before?.tests.map(({ name }) => name));
  // A file that would not load stood in for tests that were there all along.
  const failing = testNames(after, 'failed');
  const failed = before
    ? failingTests(before).filter((test) => !standsForFile(test) && !failing.has(test.name)).length
    : 0;
  if (!namesPassingTests(after) || (hasRunTests(before) && before && !namesPassingTests(before)))
    return Math.max(0, testsPassed(after) - testsPassed(before) - failed);
  return after.tests.filter(({ name, status }) => status === 'passed' && !had.has(name)).length;
}

/** The result of the verifier that ran the agent's tests: the quickest that has new ones, or else that counts any. */
export function runOfOwnTests({
  baseline,
  checks,
}: Pick<Facts, 'baseline' | 'checks'>): { result: CheckResult; count: number } | undefined {
  const runs = checks
    .filter((result) => 'run' in result.verifier && hasRunTests(result))
    .map((result) => ({ result, count: countNewTests(findResult(baseline, labelOf(result)), result) }));
  return runs.sort((a, b) => b.count - a.count || a.result.ms - b.result.ms)[0];
}

/** The tests that ran and failed in `trial`, and that fail neither before the work nor after it. */
export function caughtIn(trial: CheckResult, { baseline, checks }: Facts): TestResult[] {
  const others = [baseline, checks].flatMap((results) => findResult(results, labelOf(trial)) ?? []);
  const failing = new Set(others.flatMap(failingTests).map(({ name }) => name));
  return failingTests(trial).filter(({ name, ran }) => ran && !failing.has(name));
}

/** Where a runner does not name the tests that pass, the text of the changed test files has to tell. */
export function isNewTest(
  { name }: TestResult,
  before: CheckResult | undefined,
  texts: { before: string; after: string },
): boolean {
  if (!before || !hasRunTests(before) || namesPassingTests(before))
    return !before?.tests.some((test) => test.name === name);
  const path = name.replace(/\s*[([].*$/, '');
  const [, owner, method] = CLASS_AND_METHOD.exec(path) ?? [];
  const leaf = method ?? path.split(/ [>›] |::|\.(?=\w+$)/).at(-1) ?? name;
  // A test is often named after a method that the new tests call too. Its class tells them apart.
  if (owner && !texts.after.includes(owner)) return false;
  // A new row in a table of cases has the name of its table, and values of its own.
  const values = /[([](.+)[)\]]$/.exec(name)?.[1]?.match(/[\w.]+/g) ?? [];
  const isNew = (word: string): boolean => texts.after.includes(word) && !texts.before.includes(word);
  if (texts.after.includes(leaf)) return [leaf, ...values].some(isNew);
  const titles = [...texts.after.matchAll(TITLE)].map(([, , title = '']) => title);
  return titles.some((title) => !texts.before.includes(title) && isFilledIn(title, name));
}

/** Whether a test's name can have come from a title with placeholders, such as `adds %i and $b`. */
function isFilledIn(title: string, name: string): boolean {
  const parts = title.split(PLACEHOLDER);
  if (parts.length === 1 || !/\p{L}/u.test(parts.join(''))) return false;
  let at = 0;
  return parts.every((part) => (at = name.indexOf(part, at)) >= 0);
}
