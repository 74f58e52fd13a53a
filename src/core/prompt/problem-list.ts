import { inEnglish } from '../text/language';
import { bullets } from './fit';

const ALIKE_SHOWN = 3;

/** A failing test's name without the arguments of its case, and its message. */
const FAILURE = /^Test failed: ([^\n([]+).*\n?([^]*)/;

/** Each problem once, however many checks show it. Of one test's cases, or of tests with one message, the first few. */
export function problemList(problems: string[]): string {
  const shown: { problem: string; name?: string; message?: string }[] = [];
  const folded: string[] = [];
  // Two checks may word one test's failure differently.
  const distinct = new Map(
    problems.map(inEnglish).map((one) => [/^Test failed: .*/.exec(one)?.[0] ?? one, one]),
  );
  for (const problem of distinct.values()) {
    const [, name, message] = FAILURE.exec(problem) ?? [];
    const alike = shown.filter((one) => one.name === name || (message && one.message === message));
    if (name !== undefined && alike.length >= ALIKE_SHOWN) folded.push(name.trim());
    else shown.push({ problem, name, message });
  }
  const more = `More failures like these, in: ${[...new Set(folded)].join(', ')}`;
  return bullets([...shown.map(({ problem }) => problem), ...(folded.length > 0 ? [more] : [])]);
}
