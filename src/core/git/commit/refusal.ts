import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import type { CommitResult } from './commit';

export type Refusal = Exclude<CommitResult, { kind: 'made' }>;

/** A refusal that another attempt of the agent's would not cure. */
export function refusalError(refusal: Refusal): RalphError {
  if (refusal.kind === 'overtaken')
    return new RalphError(
      'git',
      t`Another commit came first.`,
      t`Start the loop again. To work beside a loop, start it with --worktree.`,
    );
  const output = refusal.output.slice(-1000);
  switch (refusal.over) {
    case 'files':
      return new RalphError(
        'git',
        t`A commit hook refused the commit: ${output}`,
        t`Put right what the hook reports, then try again.`,
      );
    case 'message':
      return new RalphError(
        'config',
        t`A commit hook refused the commit's message: ${output}`,
        t`In .ralph/config.json, set "commitMessage" to a subject that it takes, such as ${'"feat({id}): {title}"'}, and try again. The work is kept, and needs no further call of the agent.`,
      );
    case 'signature':
      return new RalphError(
        'git',
        t`The commit could not be signed: ${output}`,
        t`Make "git commit" work without a question, and try again. "commitMessage" is not the cause. The work is kept, and needs no further call of the agent.`,
      );
  }
}
