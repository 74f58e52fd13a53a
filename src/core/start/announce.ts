import { t } from '@vscode/l10n';
import { verifierLabel } from '../config/verifier';
import { fromRoot } from '../git/project';
import type { RunFacts } from '../journal/events';
import type { Journal } from '../journal/journal';
import { maskSecrets } from '../process/secrets';
import { listed } from '../text/list';
import { oneLine } from '../text/plain';
import type { Prepared } from './prepare';
import type { Goal } from './request';

export function runFactsOf(goal: Goal, prepared: Prepared): Omit<RunFacts, 'id'> {
  const { project, config, plan } = prepared;
  const stories = goal.kind === 'stories' ? plan : undefined;
  const words = goal.kind === 'prompt' ? goal.prompt : goal.kind === 'fix' ? goal.context : undefined;
  return {
    kind: goal.kind,
    root: project.root,
    plan: stories && fromRoot(project.root, stories.file),
    open: stories?.stories.filter((story) => !story.done).length,
    goal: words && oneLine(maskSecrets(words), 500),
    promise: goal.kind === 'prompt' ? goal.promise : undefined,
    agent: prepared.agents?.worker.agent.name ?? '',
    model: config.model,
    permissions: config.permissions,
    verifiers: prepared.verifiers.map(verifierLabel),
    maxIterations: prepared.maxIterations,
    maxHours: config.maxHours,
    maxCost: config.maxCost,
    maxTokens: config.maxTokens,
    sandbox: config.sandbox,
    jobs: (goal.kind === 'stories' ? goal.jobs : undefined) ?? 1,
    branch: prepared.branch,
    worktree: false,
  };
}

/** Opens the run's record with what is about to happen. */
export function announce(journal: Journal, goal: Goal, prepared: Prepared, more: Partial<RunFacts>): void {
  const run = { id: journal.id, ...runFactsOf(goal, prepared), ...more };
  journal.record({ type: 'run-started', run });
  for (const warning of prepared.warnings) journal.warn(warning);
  if (prepared.uncommitted.length > 0) {
    journal.inform(
      t`Not committed yet: ${listed(prepared.uncommitted)}. Your changes are kept, and are committed only in a file that the agent edits too.`,
    );
  }
  if (prepared.agents && !run.worktree && run.jobs === 1 && run.chat === undefined)
    journal.inform(
      t`Edits that you make while the agent works count as the agent's, unless an editor with this extension saves them. To keep working, use --worktree.`,
    );
}
