import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import { oneLine } from '../text/plain';
import { failingTests, type Problem } from './results/problems';
import type { Evidence } from './verdict';

const EVIDENCE: Record<Evidence, () => string> = {
  proven: () => t`A check that the agent did not write was red, and is green.`,
  tested: () => t`There are fewer problems, or a test that the agent wrote depends on the change.`,
  claimed: () => t`Nothing broke, and nothing more is known.`,
  approved: () => t`You approved it.`,
};

export const describeEvidence = (evidence: Evidence): string => EVIDENCE[evidence]();

/** A problem with its place, and what was expected. */
export function describeProblem(problem: Problem): string {
  switch (problem.kind) {
    case 'diagnostic': {
      const { file, line, column, severity, code, message } = problem.diagnostic;
      return [placeOf(file, line, column), code ? `${severity} ${code}` : severity, message]
        .filter(Boolean)
        .join(': ');
    }
    case 'test': {
      const { name, file, line, message } = problem.test;
      const place = placeOf(file, line);
      return [t`Test failed: ${place ? `${name} (${place})` : name}`, message].filter(Boolean).join('\n');
    }
    case 'output': {
      const { state, cause } = problem;
      const check = oneLine(problem.check, 160);
      if (cause) return `${check}: ${cause}`;
      return state === 'timed-out' ? t`${check} ran out of time.` : t`${check} is red.`;
    }
  }
}

export const describeGone = (test: string): string => t`Test gone or skipped: ${test}`;

/** A test that was taken out no longer fails in `checks`, and is still not solved. */
export function describeUnmet(problems: Problem[], checks: CheckResult[]): string[] {
  const failing = new Set(checks.flatMap(failingTests).map((test) => test.name));
  return problems.map((problem) =>
    problem.kind === 'test' && !failing.has(problem.test.name)
      ? describeGone(problem.test.name)
      : describeProblem(problem),
  );
}

const placeOf = (file?: string, line?: number, column?: number): string =>
  file === undefined ? '' : [file, line, column].filter((part) => part !== undefined).join(':');
