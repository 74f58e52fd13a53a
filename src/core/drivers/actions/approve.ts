import { t } from '@vscode/l10n';
import { verifierLabel } from '../../config/verifier';
import { RalphError } from '../../error';
import { resolveCommit } from '../../git/history';
import { isSameStory, keptWork } from '../../journal/events';
import { labelsInRun, verifiersLabelled } from '../../journal/past-runs';
import type { Action } from '../../journal/requests';
import type { Story } from '../../plan/plan';
import { submit } from '../../run/iteration';
import type { Run } from '../../run/run';
import { verifiersOf } from '../../start/choose-verifiers';
import { listed } from '../../text/list';
import { describeReason } from '../../verdict/reasons';
import { takeUp } from '../../verify/baseline';
import type { Task } from '../../verify/task';
import { storyTask } from '../story-task';

/** Closes a story on the user's word: applies the work that they were shown, checks that nothing is worse, and commits. */
export async function approve(outer: Run, story: Story, { after }: Action): Promise<void> {
  const { journal, workspace } = outer;
  const key = workspace.own.keyOf(story);
  const standing = journal.ledger.standing(key);
  const last = journal.ledger.attempts(key).at(-1);
  if (after !== undefined && after !== (last?.ref ?? ''))
    throw new RalphError(
      'usage',
      t`Story ${story.id} has been worked on since you approved it.`,
      t`Look at it again, and then decide.`,
    );
  if (story.done) {
    const known = standing?.state === 'done' ? standing : undefined;
    // They were green when the loop closed it.
    const green =
      known?.evidence === 'approved' ? known.green : known && verifiersOf(story).map(verifierLabel);
    journal.record({
      type: 'story-moved',
      story: key,
      standing: { ...known, state: 'done', evidence: 'approved', green },
    });
    return;
  }

  const isInTree =
    isSameStory(await workspace.unfinishedStory(), key) && (await workspace.candidate()).changes.length > 0;
  const aside = standing?.state === 'done' ? undefined : standing;
  const verifiers = isInTree
    ? workspace.notes.baseline.map(({ verifier }) => verifier)
    : (aside?.verifiers ?? verifiersLabelled(labelsInRun(workspace.project, last), outer.checker.verifiers));
  const run = { ...outer, checker: verifiers.length > 0 ? outer.checker.withOnly(verifiers) : outer.checker };
  const task: Task = { ...storyTask(run, story), aim: { kind: 'approval' } };
  // Release 0.1.0 forgot the parked work at a retry. The last attempt has the same.
  const attempted = aside?.state === 'open' && last?.verdict.kind !== 'accepted' ? last?.ref : undefined;
  await takeUp(run, task);
  try {
    await submitApproved(run, task, story, isInTree ? undefined : (keptWork(standing) ?? attempted));
  } catch (error) {
    // The work is still in its ref, so the tree can go back to how the user had it.
    if (!isInTree && (await workspace.unfinishedStory())) await workspace.sendBack();
    throw error;
  }
}

async function submitApproved(run: Run, task: Task, { id }: Story, ref?: string): Promise<void> {
  const { journal, workspace } = run;
  const again = t`Retry the story, so that it is done again on today's code.`;
  if (ref !== undefined && !(await resolveCommit(workspace.project, ref)))
    throw new RalphError('git', t`The work of story ${id} is no longer in ${ref}`, again);
  const candidate = await (ref === undefined ? workspace.candidate() : workspace.bringIn(ref));
  if (candidate.obstacle)
    throw new RalphError(
      'git',
      t`The parked work of story ${id} conflicts with later changes to ${listed(candidate.obstacle.details)}`,
      again,
    );
  const { verdict } = await submit(run, task, {
    candidate,
    claim: { promised: true },
    message: (task.key.story && journal.ledger.attempts(task.key.story).at(-1)?.account) ?? '',
    usage: {},
  });
  if (verdict.kind === 'accepted') return;
  const { code, details } = verdict.reason;
  throw new RalphError(
    'verifier',
    [t`Story ${id} cannot be approved.`, describeReason(code), ...details.slice(0, 10)].join('\n'),
    t`Retry the story with a note, or skip it.`,
  );
}
