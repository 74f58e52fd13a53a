import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import { oneLine } from '../text/plain';
import { failingTests, type Problem } from './results/problems';
import type { Evidence, ReasonCode } from './verdict';

const REASONS: Record<ReasonCode, () => string> = {
  blocked: () => t`The agent is blocked.`,
  forbidden: () => t`The agent changed what it may not. That was put back.`,
  junk: () => t`The work holds files that do not belong in a commit.`,
  suppressed: () => t`A problem was suppressed, not fixed.`,
  worse: () => t`The checks got worse.`,
  'tests-changed': () => t`Checks that passed before were changed or removed, with no explanation.`,
  weakened: () => t`It passes only because the checks were changed.`,
  'target-unmet': () => t`The story's target is not met.`,
  'no-progress': () => t`The checks are red, and no problem was solved.`,
  'still-red': () => t`The checks are still red.`,
  'no-claim': () => t`The agent did not say that the work is complete.`,
  'no-change': () => t`The agent changed nothing.`,
  unproven: () => t`No new test is shown to depend on the change.`,
  reviewer: () => t`The reviewer did not pass it.`,
  'commit-hook': () => t`A commit hook refused the commit.`,
  conflict: () => t`It conflicts with a story that landed first.`,
  disputed: () => t`The agent says that a test which was written first is wrong.`,
  'already-done': () => t`The agent says that this was done already, and changed nothing.`,
  'target-deleted': () => t`The problems went away because their file was deleted.`,
};

const EVIDENCE: Record<Evidence, () => string> = {
  proven: () => t`A check that the agent did not write was red, and is green.`,
  tested: () => t`There are fewer problems, or a test that the agent wrote depends on the change.`,
  claimed: () => t`Nothing broke, and nothing more is known.`,
  approved: () => t`You approved it.`,
};

export const describeReason = (code: ReasonCode): string => REASONS[code]();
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
