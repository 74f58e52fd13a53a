import { inEnglish } from '../text/language';
import { bullets } from './fit';

const CASES_SHOWN = 3;

/** The arguments of a test that is run for many, and the place that they share. */
const ARGUMENTS = /^(Test failed: [^\n([]+)[([].*/;

/** Each problem once, however many checks show it. Of a test's cases that fail alike, only the first few. */
export function problemList(problems: string[]): string {
  const alike = new Map<string, string[]>();
  for (const problem of new Set(problems.map(inEnglish))) {
    const key = problem.replace(ARGUMENTS, '$1');
    alike.set(key, [...(alike.get(key) ?? []), problem]);
  }
  return bullets(
    [...alike.values()].flatMap((cases) => [
      ...cases.slice(0, CASES_SHOWN),
      ...(cases.length > CASES_SHOWN
        ? [`More cases of it that fail alike: ${cases.length - CASES_SHOWN}`]
        : []),
    ]),
  );
}
