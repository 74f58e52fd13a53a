import { t } from '@vscode/l10n';

/** Why work is not accepted. The codes are stored in the journal. */
const REASONS = {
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

export type ReasonCode = keyof typeof REASONS;

export interface Reason {
  code: ReasonCode;
  /** The failures, files or words behind it, each as plain text. */
  details: string[];
}

export const describeReason = (code: ReasonCode): string => REASONS[code]();
