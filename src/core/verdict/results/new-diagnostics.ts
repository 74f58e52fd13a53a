import type { CheckResult, Diagnostic } from '../../checks/result';
import type { Comparison } from '../facts';
import { diagnosticKey, failingTests, failsOnWarnings, type Problem, problemsOf, subtract } from './problems';

const fileIn = ({ file = '' }: Diagnostic): string => file;
const stagesOf = (diagnostics: Diagnostic[]): string[] => [...new Set(diagnostics.map(({ stage }) => stage))];

/** Whether the tool gave up at this diagnostic, short of `stage`. */
const stopsBefore = (stage: string, diagnostic: Diagnostic): boolean =>
  diagnostic.stopsEarly === true && diagnostic.stage.startsWith(`${stage} `);

/** No file may have a new kind of error, and a changed file may not have more diagnostics either. */
export function newDiagnostics(before: CheckResult, after: CheckResult, comparison: Comparison): Problem[] {
  const warnings = comparison.warnings || failsOnWarnings(before);
  const counts = ({ severity }: Diagnostic): boolean => warnings || severity === 'error';
  const problems = problemsOf(after, comparison.warnings).filter((problem) => problem.kind === 'diagnostic');
  const earlier = before.diagnostics.filter(counts);
  const now = problems.map(({ diagnostic }) => diagnostic);

  const changed = new Set(comparison.changes.map((change) => change.path));
  const grown = new Set(subtract(now.filter(counts), earlier, fileIn).map(fileIn));
  const kinds = new Set(before.diagnostics.map(diagnosticKey));
  const uncovered = uncoveredStages(before, after);

  const [troubled, reporting, reached] = [stagesOf(earlier), stagesOf(now), stagesOf(before.diagnostics)];
  const hasClearedStage =
    troubled.some((stage) => !reporting.includes(stage)) ||
    (failingTests(before).length > 0 && failingTests(after).length === 0);
  // A stage that reports for the first time, once an earlier one is clear, shows what that one was hiding.
  // One that fell silent because an early step of it has broken is not clear.
  const wasHidden = (diagnostic: Diagnostic): boolean =>
    hasClearedStage &&
    !troubled.includes(diagnostic.stage) &&
    !reached.some((stage) => stopsBefore(stage, diagnostic));

  return problems.filter(({ diagnostic }) => {
    if (uncovered.includes(diagnostic.stage)) return false;
    const isNewError = diagnostic.severity === 'error' && !kinds.has(diagnosticKey(diagnostic));
    if (changed.has(fileIn(diagnostic))) return isNewError || grown.has(fileIn(diagnostic));
    return isNewError && !wasHidden(diagnostic);
  });
}

/** Mending a syntax error shows what the compiler could not get to, in that very file too. */
function uncoveredStages(before: CheckResult, after: CheckResult): string[] {
  const reached = stagesOf(before.diagnostics);
  const stops = ({ diagnostics }: CheckResult, stage: string): boolean =>
    diagnostics.some((diagnostic) => stopsBefore(stage, diagnostic));
  return stagesOf(after.diagnostics).filter(
    (stage) => !reached.includes(stage) && stops(before, stage) && !stops(after, stage),
  );
}
