import { t } from '@vscode/l10n';
import { closest } from 'fastest-levenshtein';
import { RalphError } from '../error';
import type { Action } from '../journal/requests';
import { stillApplies } from '../loop/absorb';
import { setAside } from '../loop/park';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { loadWork, saveWork, type Work } from '../loop/work';
import type { Plan, Story } from '../plan/plan';
import { approve } from './approve';
import { undo } from './undo';

type Perform = (session: Session, site: Site, story: Story, note?: string) => Promise<void>;

export function findStory(plan: Plan, id: string): Story {
  const story = plan.stories.find((one) => one.id === id);
  if (story) return story;
  const likely = closest(
    id,
    plan.stories.map((one) => one.id),
  );
  throw new RalphError(
    'usage',
    t`The plan has no story ${id}.`,
    t`Did you mean ${likely}? "ralph-loop status" lists them all.`,
  );
}

/** The story that the action is for. Throws if the action makes no sense for it. */
export function storyFor(plan: Plan, { kind, story: id }: Action): Story {
  const story = findStory(plan, id);
  if (story.done && (kind === 'retry' || kind === 'skip')) {
    throw new RalphError('usage', t`Story ${id} is done.`, t`Undo it first, which opens it again.`);
  }
  if (!story.done && kind === 'undo')
    throw new RalphError('usage', t`Story ${id} is not done.`, t`Only a done story can be undone.`);
  return story;
}

async function unfinishedWork(site: Site, story: Story): Promise<Work | undefined> {
  const work = loadWork(site.project, 'story');
  const { plan, id } = site.keyOf(story);
  return work?.story?.plan === plan && work.story.id === id && (await stillApplies(site, work))
    ? work
    : undefined;
}

const retry: Perform = async ({ journal }, site, story, note) => {
  const work = await unfinishedWork(site, story);
  if (work) saveWork(site.project, { ...work, attempts: 0 });
  journal.record({ type: 'story-moved', story: site.keyOf(story), standing: { state: 'open', note } });
};

const skip: Perform = async ({ journal }, site, story) => {
  const work = await unfinishedWork(site, story);
  if (work) {
    site.snapshots.shield(work.shielded);
    return setAside(journal, site, work, { state: 'skipped' });
  }
  const standing = journal.ledger.standing(site.keyOf(story));
  const ref = standing?.state === 'done' ? undefined : standing?.ref;
  journal.record({ type: 'story-moved', story: site.keyOf(story), standing: { state: 'skipped', ref } });
};

const ACTIONS: Record<Action['kind'], Perform> = { approve, retry, skip, undo };

/** Does the user's action, in a working tree whose lock is held. */
export async function perform(session: Session, site: Site, action: Action): Promise<void> {
  await ACTIONS[action.kind](session, site, storyFor(site.readPlan(), action), action.note);
}
