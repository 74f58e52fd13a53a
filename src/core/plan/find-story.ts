import { t } from '@vscode/l10n';
import { closest } from 'fastest-levenshtein';
import { RalphError } from '../error';
import type { Plan, Story } from './plan';

/** By its id, or by one that an earlier version derived for its boxes. */
export function findStory(plan: Plan, id: string): Story {
  const heirs = plan.stories.filter(({ former }) => former?.some((one) => one.id === id));
  const story = plan.stories.find((one) => one.id === id) ?? heirs.find(({ done }) => !done) ?? heirs[0];
  if (story) return story;
  const ids = plan.stories.map((one) => one.id);
  const remedy = t`Did you mean ${closest(id, ids)}? "ralph-loop status" lists them all.`;
  throw new RalphError('usage', t`The plan has no story ${id}.`, remedy);
}

/** The story that the action is for. Throws if the action makes no sense for it. */
export function storyFor(plan: Plan, { kind, story: id }: { kind: string; story: string }): Story {
  const story = findStory(plan, id);
  if (story.done && (kind === 'retry' || kind === 'skip'))
    throw new RalphError('usage', t`Story ${id} is done.`, t`Undo it first, which opens it again.`);
  if (!story.done && story.skipped && story.skipped !== 'optional' && kind === 'retry')
    throw new RalphError('usage', t`The plan has set story ${id} aside.`, t`Change its status in the plan.`);
  if (!story.done && kind === 'undo')
    throw new RalphError('usage', t`Story ${id} is not done.`, t`Only a done story can be undone.`);
  return story;
}
