import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import { parentOf } from '../../git/history';
import { isSameStory, keptWork } from '../../journal/events';
import type { Action } from '../../journal/requests';
import { storyFor } from '../../plan/find-story';
import type { Story } from '../../plan/plan';
import type { Run } from '../../run/run';
import { findStoryCommits } from '../../status/story-commits';
import { reopenStory } from '../story-task';
import { approve } from './approve';

type Perform = (run: Run, story: Story, action: Action) => Promise<void>;

const retry: Perform = async ({ journal, workspace }, story, { note }) => {
  const key = workspace.own.keyOf(story);
  const standing = journal.ledger.standing(key);
  if (isSameStory(await workspace.unfinishedStory(), key))
    await workspace.note({ attempts: 0, passed: undefined });
  const verifiers = standing?.state === 'done' ? undefined : standing?.verifiers;
  const notes = [standing?.state === 'parked' && standing.note, note].filter(Boolean);
  journal.record({
    type: 'story-moved',
    story: key,
    standing: { state: 'open', note: notes.join('\n\n') || undefined, shown: keptWork(standing), verifiers },
  });
};

const skip: Perform = async ({ journal, workspace }, story) => {
  const key = workspace.own.keyOf(story);
  const standing = journal.ledger.standing(key);
  const { ref, shown, verifiers } = standing?.state === 'done' ? {} : (standing ?? {});
  await workspace.park(key, { state: 'skipped', ref, shown, verifiers });
};

/** Reverts a done story's code in a new commit, and opens it again. */
const undo: Perform = async (run, story, { note }) => {
  const {
    journal: { ledger },
    workspace: { project, own },
  } = run;
  const standing = ledger.standing(own.keyOf(story));
  const done = own
    .readPlan()
    .stories.filter((one) => one.done)
    .map((one) => own.keyOf(one));
  // The kept attempt holds the agent's own commits too. Once that is pruned, or in a clone, the story's commit will do.
  const recorded = standing?.state === 'done' ? standing : undefined;
  for (const name of [
    recorded?.ref,
    findStoryCommits(project, done, ledger).get(story.id)?.commit,
    recorded?.commit,
  ]) {
    if (name && (await parentOf(project, name))) return reopenStory(run, story, note, name);
  }
  throw new RalphError(
    'usage',
    t`The loop made no commit for story ${story.id}.`,
    t`To open it again, change its marker in the plan.`,
  );
};

const ACTIONS: Record<Action['kind'], Perform> = { approve, retry, skip, undo };

/** Does the user's action, in a working tree whose lock is held. */
export async function perform(run: Run, action: Action): Promise<void> {
  await ACTIONS[action.kind](run, storyFor(run.workspace.own.readPlan(), action), action);
}
