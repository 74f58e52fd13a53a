import { t } from '@vscode/l10n';
import type { CheckResult, Diagnostic, TestResult } from '../../checks/result';
import type { Verifier } from '../../config/config';
import { verifierLabel } from '../../config/verifier';
import { oneLine } from '../../text/plain';

/** One reason why a verifier is not green. `check` is the verifier's label. */
export type Problem = { check: string } & (
  | { kind: 'diagnostic'; diagnostic: Diagnostic }
  | { kind: 'test'; test: TestResult }
  /** Output from which no problem can be read. Only turning green solves it. */
  | { kind: 'output'; state: CheckResult['state']; /** Why it gave no answer. */ cause?: string }
);

/** The stages whose errors are about a file's text, and keep nothing from running. */
export const LINTERS = ['eslint', 'ruff', 'biome'];

export const labelOf = (result: CheckResult): string => verifierLabel(result.verifier);

export const findResult = (results: CheckResult[], label: string): CheckResult | undefined =>
  results.find((result) => labelOf(result) === label);

/** The verifiers that have a result on both sides. */
export const pairUp = (
  baseline: CheckResult[],
  results: CheckResult[],
): { before: CheckResult; after: CheckResult }[] =>
  baseline.flatMap((before) => {
    const after = findResult(results, labelOf(before));
    return after ? [{ before, after }] : [];
  });

export const failingTests = (result: CheckResult): TestResult[] =>
  result.tests.filter((test) => test.status === 'failed');

/** Warnings are what makes a verifier red when nothing else does, as with `eslint --max-warnings 0`. */
export function failsOnWarnings(result: CheckResult): boolean {
  const hasErrors = result.diagnostics.some((diagnostic) => diagnostic.severity === 'error');
  return result.state === 'red' && !hasErrors && failingTests(result).length === 0;
}

/** With `warnings`, those of a green verifier count too. */
export function problemsOf(result: CheckResult, warnings = false): Problem[] {
  const check = labelOf(result);
  const red = result.state === 'red';
  const all = warnings || failsOnWarnings(result);
  const diagnostics = result.diagnostics.filter(
    (diagnostic) => all || (red && diagnostic.severity === 'error'),
  );
  const problems: Problem[] = [
    ...diagnostics.map((diagnostic): Problem => ({ check, kind: 'diagnostic', diagnostic })),
    ...(red ? failingTests(result) : []).map((test): Problem => ({ check, kind: 'test', test })),
  ];
  if (result.state === 'green' || (red && problems.length > 0)) return problems;
  const { state, tail } = result;
  const cause =
    result.cause ?? (state === 'missing' ? t`It could not start. ${oneLine(tail, 300)}` : undefined);
  return [{ check, kind: 'output', state, ...(cause !== undefined && { cause }) }];
}

export const allProblems = (results: CheckResult[], warnings = false): Problem[] =>
  results.flatMap((result) => problemsOf(result, warnings));

export const isUnreadable = (result: CheckResult): boolean => problemsOf(result)[0]?.kind === 'output';

/** Undefined where some cannot be counted: unknown is not zero. */
export function countProblems(results: CheckResult[]): number | undefined {
  return results.some((result) => isUnreadable(result) || result.isCapped)
    ? undefined
    : allProblems(results).length;
}

/** The diagnostics of green verifiers, which are problems only for a story that speaks of warnings. */
export const countWarnings = (results: CheckResult[]): number =>
  results
    .flatMap(({ state, diagnostics }) => (state === 'green' ? diagnostics : []))
    .reduce((sum, { count = 1 }) => sum + count, 0);

/** Lines move with every edit, so diagnostics are told apart by file and code alone. */
export const diagnosticKey = ({ file, code }: Pick<Diagnostic, 'file' | 'code'>): string =>
  `${file ?? ''}\0${code ?? ''}`;

export function problemKey(problem: Problem): string {
  const key = `${problem.check}\0${problem.kind}`;
  if (problem.kind === 'output') return key;
  return `${key}\0${problem.kind === 'test' ? problem.test.name : diagnosticKey(problem.diagnostic)}`;
}

export function fileOf(problem: Problem): string | undefined {
  if (problem.kind === 'output') return undefined;
  return problem.kind === 'test' ? problem.test.file : problem.diagnostic.file;
}

/** `items` less one for each of `others` with the same key. */
export function subtract<T>(items: T[], others: T[], keyOf: (item: T) => string): T[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

export const problemsLess = (problems: Problem[], others: Problem[]): Problem[] =>
  subtract(problems, others, problemKey);

/** The problems of `results` that are not among the tolerated ones. */
export const openProblems = (results: CheckResult[], tolerated: Problem[]): Problem[] =>
  problemsLess(allProblems(results), tolerated);

/** The results as they would read had no file been renamed, so that a problem cannot be moved out of sight. */
export function withOldNames(results: CheckResult[], renames: ReadonlyMap<string, string>): CheckResult[] {
  if (renames.size === 0) return results;
  const oldNames = new Map([...renames].map(([from, to]) => [to, from]));
  return results.map((result) => ({
    ...result,
    diagnostics: result.diagnostics.map((one) => ({
      ...one,
      file: oldNames.get(one.file ?? '') ?? one.file,
    })),
  }));
}

/** A verifier that could not start before the work has no originals. */
export const startable = (baseline: CheckResult[]): Verifier[] =>
  baseline.filter(({ state }) => state !== 'missing').map(({ verifier }) => verifier);

/** The results of these verifiers, in their order. */
export const resultsOf = (verifiers: Verifier[], results: CheckResult[]): CheckResult[] =>
  verifiers.flatMap((verifier) => findResult(results, verifierLabel(verifier)) ?? []);
