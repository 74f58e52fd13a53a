import { t } from '@vscode/l10n';
import { runLoop } from '../drivers/run-loop';
import { RalphError } from '../error';
import { fileAt } from '../git/history';
import type { Outcome } from '../journal/events';
import { branchOff } from '../merge/checkouts';
import { timeStamp } from '../process/clock';
import { anchored } from '../sandbox/rules';
import { resolveAgents } from '../start/choose-agents';
import type { RunOptions } from '../start/request';
import { listed } from '../text/list';
import { type FinishStep, withBranch } from './finish';
import { trialMerge } from './merge';
import { type Finishing, markersOf, ownPathsIn, requireBase } from './prepare';

/**
 * Runs a fix loop on what `finish` found red: the branch, or its merge. It gets a clean worktree and a branch of its
 * own, which as the latest run's is the next to be finished.
 */
export async function fixToFinish(
  finishing: Finishing,
  step: FinishStep,
  options: RunOptions,
): Promise<Outcome> {
  const { home, source, config, base, copied, branch, review } = finishing;
  // With no agent, a branch would be made for nothing.
  resolveAgents(config, home.root);
  const { worktree, conflict } = await withBranch(finishing, options, async () => {
    const { commit, conflicts } =
      step === 'merge'
        ? await trialMerge(finishing, (await requireBase(finishing)).baseCommit)
        : { commit: finishing.commit, conflicts: [] };
    await requireResolvable(finishing, commit, conflicts);
    const notes = { base, copied, conflict: conflicts.length > 0 ? finishing.commit : finishing.conflict };
    const goesOn = branch !== review.branch && commit === finishing.commit && source.top !== home.top;
    const start = { name: `fix-${timeStamp()}`, commit, copy: config.copy };
    return { ...notes, worktree: goesOn ? source : await branchOff(home, start, notes) };
  });
  const context = `Merging ${review.branch} into ${base ?? ''} left conflict markers. Resolve each so that what both sides meant is kept.`;
  const markers = conflict === undefined ? [] : [markersOf(conflict)];
  return runLoop(
    {
      cwd: worktree.root,
      goal: { kind: 'fix', context: conflict && context },
      flags: {
        ...config,
        sandbox: anchored(config.sandbox, home),
        branch: 'current',
        verifiers: [...finishing.verifiers, ...markers],
        // A test may have markers in it too.
        ...(conflict !== undefined && { testEdits: 'explain' }),
      },
      commit: true,
      fresh: true,
    },
    options,
    { worktree: true, origin: home.root, fixes: review.branch },
  );
}

/** No check could tell that a conflict without markers is resolved, and the agent may not edit the loop's own files. */
async function requireResolvable(finishing: Finishing, commit: string, conflicts: string[]): Promise<void> {
  const { home, branch, base = '', commit: theirs } = finishing;
  const own = Object.values(ownPathsIn(home, finishing));
  const byHand: string[] = [];
  for (const file of conflicts)
    if (own.includes(file) || !(await fileAt(home, commit, file))?.includes(`>>>>>>> ${theirs}`))
      byHand.push(file);
  if (byHand.length === 0) return;
  throw new RalphError(
    'git',
    t`A loop cannot resolve the conflicts in ${listed(byHand)}`,
    t`Merge ${base} into ${branch} yourself, then try again.`,
  );
}
