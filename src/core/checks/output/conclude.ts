import type { CheckResult, Diagnostic } from '../result';
import { abridge } from './bounded';
import { ranAndFailed } from './failure';
import type { Findings } from './findings';

type Problems = Pick<CheckResult, 'diagnostics' | 'tests' | 'counts' | 'isCapped'>;

/** The path from the root of a file that a tool named, if the project has it. `hint` may name its folder. */
export type Locate = (file: string, hint?: string) => string | undefined;

/** Decides which findings to believe. A false problem would reject honest work. */
export function conclude(found: Findings, isGreen: boolean, locate: Locate): Problems {
  const inProject = (list: Map<string, Diagnostic>): Diagnostic[] =>
    [...list.values()].flatMap((diagnostic) => {
      const file = diagnostic.file && locate(diagnostic.file);
      return file ? [{ ...diagnostic, file }] : [];
    });
  const placed = <T extends { file?: string }>(item: T, hint?: string): T =>
    item.file ? { ...item, file: locate(item.file, hint) ?? item.file } : item;

  const tests = found.tests.map((test) =>
    placed(ranAndFailed(test) ? { ...test, ran: true as const } : test, test.name),
  );
  const labelled = inProject(found.labelled);
  const known = [...[...found.diagnostics.values()].map((each) => placed(each)), ...labelled];
  // An error that did not fail the run was printed by a test or a program.
  const believed = isGreen ? known.filter(({ severity }) => severity === 'warning') : known;
  const isExplained =
    isGreen ||
    believed.some(({ severity }) => severity === 'error') ||
    tests.some(({ status }) => status === 'failed');
  const guessed = isExplained ? [] : inProject(found.unlabelled);
  // A list of which nothing is believed is some program's log, however long it is.
  const lists = [
    found.diagnostics,
    found.failing,
    ...(labelled.length > 0 ? [found.labelled] : []),
    ...(guessed.length > 0 ? [found.unlabelled] : []),
  ];
  const listing = { diagnostics: [...believed, ...guessed], tests, isCapped: found.isCapped || undefined };
  return { ...abridge(listing, lists, isGreen ? ['warning'] : ['error', 'warning']), counts: found.counts };
}
