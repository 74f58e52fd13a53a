import path from 'node:path';
import { t } from '@vscode/l10n';
import type { CheckResult } from '../../checks/result';
import type { NewStory } from '../../plan/plan';
import { groupBy } from '../../text/group';
import { oneLine } from '../../text/plain';
import { fileOf, labelOf, type Problem, problemsOf } from '../../verdict/results/problems';
import { namedBy } from '../../verdict/title';

export type Grouping = 'file' | 'code';

const SHOWN_PROBLEMS = 10;

/** What a title can name, so that the problems become the story's target. */
const NAMES = {
  file: fileOf,
  code: (problem: Problem) => (problem.kind === 'diagnostic' ? problem.diagnostic.code : undefined),
  test: (problem: Problem) => (problem.kind === 'test' ? problem.test.name : undefined),
};
type Kind = keyof typeof NAMES;

/**
 * One story for each file or code. A problem that has no such name is grouped by another that it has.
 * `keepsVerifiers` gives each story those that found its problems, for a run that will not have them otherwise.
 */
export function storiesForProblems(results: CheckResult[], by: Grouping, keepsVerifiers = false): NewStory[] {
  let left = results.flatMap((result) => problemsOf(result, true));
  const stories: Omit<NewStory, 'id'>[] = [];
  for (const kind of [by, by === 'file' ? 'code' : 'file', 'test'] as const) {
    const groups = groupBy(left, (problem) => NAMES[kind](problem) ?? '');
    groups.delete('');
    const shown = kind === 'file' ? shortNames([...groups.keys()]) : undefined;
    const placed = new Set<Problem>();
    for (const [name, problems] of [...groups].sort(inWorkOrder)) {
      const title = titleOf(kind, shown?.get(name) ?? name, problems);
      if (!problems.every(namedBy(title, problems))) continue;
      const verify = results
        .filter((result) => problems.some(({ check }) => check === labelOf(result)))
        .map(({ verifier }) => verifier);
      stories.push({ title, description: describe(problems), ...(keepsVerifiers && { verify }) });
      for (const problem of problems) placed.add(problem);
    }
    left = left.filter((problem) => !placed.has(problem));
  }
  // What no title can name is solved when its verifier turns green.
  for (const result of results) {
    const label = labelOf(result);
    if (result.state === 'green' || !left.some(({ check }) => check === label)) continue;
    stories.push({ title: t`Make "${oneLine(label)}" pass`, verify: [result.verifier] });
  }
  return stories.map((story, index) => ({ id: `fix-${String(index + 1).padStart(3, '0')}`, ...story }));
}

function titleOf(kind: Kind, name: string, problems: Problem[]): string {
  if (kind === 'test') return t`Fix the failing test "${name}"`;
  // A green verifier's warnings are a target only for a title that speaks of warnings.
  if (problems.every(isWarning))
    return kind === 'file' ? t`Fix the warnings in ${name}` : t`Fix the ${name} warnings`;
  if (problems.some(isWarning)) {
    return kind === 'file'
      ? t`Fix the errors and warnings in ${name}`
      : t`Fix the ${name} errors and warnings`;
  }
  return kind === 'file' ? t`Fix the problems in ${name}` : t`Fix the ${name} errors`;
}

function describe(problems: Problem[]): string {
  const lines = problems.slice(0, SHOWN_PROBLEMS).map((problem) => `- ${oneLine(problemLine(problem))}`);
  return [t`Problems when this story was written: ${problems.length}.`, ...lines].join('\n');
}

function problemLine(problem: Problem): string {
  if (problem.kind !== 'diagnostic') return problem.kind === 'test' ? problem.test.name : problem.check;
  const { file, line, code, message } = problem.diagnostic;
  return [file && line ? `${file}:${line}` : file, code, message].filter(Boolean).join(' ');
}

/**
 * Errors go first, as they may keep other checks from running. Files at the top go last: a bare name also
 * names its namesakes in folders, which by then are done.
 */
function inWorkOrder(a: [string, Problem[]], b: [string, Problem[]]): number {
  const rank = ([name, problems]: [string, Problem[]]): number =>
    2 * Number(problems.every(isWarning)) + Number(!name.includes('/'));
  return rank(a) - rank(b) || (a[0] < b[0] ? -1 : 1);
}

/** The base names of those files that share theirs with no other. */
function shortNames(files: string[]): Map<string, string> {
  const namesakes = groupBy(files, (file) => path.posix.basename(file).toLowerCase());
  const alone = [...namesakes.values()].filter((group) => group.length === 1).flat();
  return new Map(alone.map((file) => [file, path.posix.basename(file)]));
}

function isWarning(problem: Problem): boolean {
  return problem.kind === 'diagnostic' && problem.diagnostic.severity === 'warning';
}
