import type { TestResult } from '../checks/result';
import { groupBy } from '../text/group';
import { describeProblem } from './describe';
import type { Problem } from './results/problems';

const ALIKE_SHOWN = 3;

const withoutArguments = ({ name }: TestResult): string => name.replace(/(?<=\w) ?[([].*[)\]]$/, '');

/**
 * Problems for a prompt: each once, however many checks show it. Of one test's cases, and of tests with one message,
 * only the first few are spelt out. Every test's first case comes before any second one, as the end may be cut.
 */
export function foldProblems(problems: Problem[]): string[] {
  const others = new Set(problems.filter(({ kind }) => kind !== 'test').map(describeProblem));
  const failures = problems.filter((problem) => problem.kind === 'test');
  // Two checks may word one test's failure differently.
  const distinct = new Map(failures.map((failure) => [`${failure.test.file} ${failure.test.name}`, failure]));
  const cases = [...groupBy([...distinct.values()], ({ test }) => withoutArguments(test)).values()]
    .flatMap((ofOneTest) => ofOneTest.map((failure, nth) => ({ failure, nth })))
    .sort((a, b) => a.nth - b.nth);

  const shown: string[] = [];
  const folded = new Set<string>();
  const timesSaid = new Map<string, number>();
  for (const { failure, nth } of cases) {
    const { name, message = name } = failure.test;
    const said = timesSaid.get(message) ?? 0;
    timesSaid.set(message, said + 1);
    if (Math.max(nth, said) < ALIKE_SHOWN) shown.push(describeProblem(failure));
    else folded.add(withoutArguments(failure.test));
  }
  const more = folded.size > 0 ? [`More failures like these, in: ${[...folded].join(', ')}`] : [];
  return [...others, ...shown, ...more];
}
