import { t } from '@vscode/l10n';
import type { CheckResult, Diagnostic } from '../checks/result';
import type { Change } from '../git/change';
import { describeProblem } from './describe';
import {
  diagnosticKey,
  failingTests,
  failsOnWarnings,
  findResult,
  isUnreadable,
  labelOf,
  type Problem,
  problemsOf,
  subtract,
} from './problems';
import { namesPassingTests, solvedIn, standsForFile, testsRun } from './solved';

export interface Comparison {
  baseline: CheckResult[];
  changes: Change[];
  /** Whether the warnings of a green verifier count. */
  warnings: boolean;
}

/** What is worse than in the baseline. No explanation excuses it. */
export function broken(results: CheckResult[], { baseline, changes, warnings }: Comparison): string[] {
  return results.flatMap((after) => {
    const before = findResult(baseline, labelOf(after));
    if (before && (testsRun(before) ?? 0) > 0 && ranNoTests(after) && after.state === 'green') {
      return [t`${labelOf(after)} ran no tests.`];
    }
    // A verifier that the baseline lacks has to be green.
    return (before ? newProblems(before, after, changes, warnings) : problemsOf(after)).map(describeProblem);
  });
}

/** An unknown count is not zero, but a runner says more than `"test": "echo ok"` does. */
function ranNoTests(result: CheckResult): boolean {
  const said = result.tail.replace(/^[>$] .*/gm, '').trim();
  return result.counts ? testsRun(result) === 0 : !/[\d\n]/.test(said);
}

/** The tests that ran in the baseline and no longer do. The agent may explain them. */
export function lost(results: CheckResult[], { baseline }: Comparison, testsEdited: boolean): string[] {
  return baseline.flatMap((before) => {
    const after = findResult(results, labelOf(before));
    if (!after) return [];
    const ran = new Set(after.tests.filter((test) => test.status !== 'skipped').map((test) => test.name));
    const gone = before.tests.filter(
      (test) => test.status === 'passed' && !ran.has(test.name) && !standsForFile(test),
    );
    const [was, is] = [testsRun(before) ?? 0, testsRun(after) ?? 0];
    const fewer = is < was || (after.counts?.passed ?? 0) < (before.counts?.passed ?? 0);
    // Names that differ though no test was edited are generated ones.
    const named = fewer || (testsEdited && namesPassingTests(after)) ? gone : [];
    const skipped =
      !fewer && testsEdited && (after.counts?.skipped ?? 0) > (before.counts?.skipped ?? Infinity);
    return [
      ...named.map((test) => t`Test gone or skipped: ${test.name}`),
      ...(fewer
        ? [
            t`${labelOf(after)} runs ${is} tests, of which ${after.counts?.passed ?? 0} pass. Before, it ran ${was} and ${before.counts?.passed ?? 0} passed.`,
          ]
        : []),
      ...(skipped && !namesPassingTests(after) ? [t`${labelOf(after)} skips more tests than before.`] : []),
    ];
  });
}

/** What held before, and does not hold with the originals. The agent's new tests may need its new settings. */
export function brokenWithOriginals(originals: CheckResult[], comparison: Comparison): string[] {
  const failures = originals.flatMap((after) => {
    const before = findResult(comparison.baseline, labelOf(after));
    if (!before) return [];
    const passed = new Set(before.tests.filter((test) => test.status === 'passed').map((test) => test.name));
    return newProblems(before, after, comparison.changes, comparison.warnings).filter(
      (problem) => problem.kind !== 'test' || !namesPassingTests(before) || passed.has(problem.test.name),
    );
  });
  return failures.length > 0 ? failures.map(describeProblem) : lost(originals, comparison, false);
}

function newProblems(
  before: CheckResult,
  after: CheckResult,
  changes: Change[],
  warnings: boolean,
): Problem[] {
  if (before.state === 'green' && after.state !== 'green') return problemsOf(after);
  // Whatever an unreadable failure was hiding joins the baseline.
  if (isUnreadable(before))
    return after.state === 'timed-out' && before.state === 'red' ? problemsOf(after) : [];
  if (isUnreadable(after)) return problemsOf(after);
  const problems = problemsOf(after, warnings);
  return [
    ...newFailures(before, after, problems, changes),
    ...newDiagnostics(before, after, problems, changes, warnings),
  ];
}

function newFailures(
  before: CheckResult,
  after: CheckResult,
  problems: Problem[],
  changes: Change[],
): Problem[] {
  const failed = new Set(failingTests(before).map((test) => test.name));
  const passed = new Set(before.tests.filter((test) => test.status === 'passed').map((test) => test.name));
  const added = new Set(changes.filter((change) => change.kind === 'added').map((change) => change.path));
  const fresh = problems
    .filter((problem) => problem.kind === 'test')
    .filter(({ test }) => !failed.has(test.name));
  const unknown = fresh.filter(({ test }) => !passed.has(test.name) && !added.has(test.file ?? ''));

  // A failure was hidden if something before it was solved, and the tests that now run leave room for it.
  const unloaded = failingTests(before).filter(standsForFile).length;
  const room = (testsRun(after) ?? Infinity) - (testsRun(before) ?? 0) + unloaded;
  const wereHidden = solvedIn(before, after).length > 0 && unknown.length <= room;
  return wereHidden ? fresh.filter((problem) => !unknown.includes(problem)) : fresh;
}

function newDiagnostics(
  before: CheckResult,
  after: CheckResult,
  problems: Problem[],
  changes: Change[],
  warnings: boolean,
): Problem[] {
  const counted = warnings || failsOnWarnings(before);
  const changed = new Set(changes.map((change) => change.path));
  const earlier = before.diagnostics.filter((one) => counted || one.severity === 'error');
  const now = problems.filter((problem) => problem.kind === 'diagnostic');
  const kinds = new Set(before.diagnostics.map(diagnosticKey));

  // A step that reports for the first time, once an earlier one is clear, shows what that one was hiding.
  const stages = new Set(earlier.map((one) => one.stage));
  const reached = [...new Set(before.diagnostics.map((one) => one.stage))];
  const cleared =
    [...stages].some((stage) => now.every(({ diagnostic }) => diagnostic.stage !== stage)) ||
    (failingTests(before).length > 0 && failingTests(after).length === 0);

  const files = now
    .filter(({ diagnostic }) => counted || diagnostic.severity === 'error')
    .map(({ diagnostic }) => diagnostic.file ?? '');
  const grown = new Set(
    subtract(
      files,
      earlier.map((one) => one.file ?? ''),
      (file) => file,
    ),
  );
  // Mending a syntax error shows what the compiler could not get to, in that very file too.
  const stops = (stage: string) => (one: Diagnostic) => one.stopsEarly && one.stage.startsWith(`${stage} `);
  const uncovered = [...new Set(after.diagnostics.map((one) => one.stage))].filter(
    (stage) =>
      !reached.includes(stage) &&
      before.diagnostics.some(stops(stage)) &&
      !after.diagnostics.some(stops(stage)),
  );
  return now.filter(({ diagnostic }) => {
    if (uncovered.includes(diagnostic.stage)) return false;
    const isNewError = diagnostic.severity === 'error' && !kinds.has(diagnosticKey(diagnostic));
    if (changed.has(diagnostic.file ?? '')) return isNewError || grown.has(diagnostic.file ?? '');
    // An early step of a stage that was reached before has broken, and is what made that stage fall silent.
    const isSetback =
      diagnostic.stopsEarly && reached.some((stage) => diagnostic.stage.startsWith(`${stage} `));
    return isNewError && (isSetback === true || !cleared || stages.has(diagnostic.stage));
  });
}
