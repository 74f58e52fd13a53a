import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { inspect, openDocument, syntaxOf } from './document';
import { checklistItem } from './formats/checklist';
import { withStoryMoved } from './order';
import { inOrder } from './pick';
import type { NewStory, Plan, Story } from './plan';
import { parsePlan } from './read';
import { planOf, withFlagTurned } from './recent';
import { storyWriter } from './story/write';

/** Changes the story's done marker, in the file's own words, and no other byte. */
export function setDone(plan: Plan, id: string, done: boolean): Plan {
  const index = plan.stories.findIndex((story) => story.id === id);
  const story = plan.stories[index];
  if (!story)
    throw new RalphError('plan', t`The plan has no story ${id}.`, t`Check the id.`, { file: plan.file });
  if (story.done === done) return plan;
  const edited = withFlagTurned(plan, index) ?? withMarkerSet(plan, index, done);
  if (edited) return edited;
  throw new RalphError(
    'plan',
    t`The done marker of story ${id} cannot be changed on its own.`,
    t`Give the story a plain "passes: false" that no other story shares.`,
    { file: plan.file, line: story.line },
  );
}

function withMarkerSet(plan: Plan, index: number, done: boolean): Plan | undefined {
  const { source, written } = openDocument(plan.file, plan.bytes);
  const result = inspect(plan.file, source.splice(written[index]?.mark(done) ?? []).bytes);
  const edited = Array.isArray(result) ? undefined : planOf(result);
  const wanted = plan.stories.map((each, at) => (at === index ? { ...each, done } : each));
  return edited && areSame(plan, edited.stories, wanted) ? edited : undefined;
}

/** Adds open stories after the last one, with the keys that the file already uses. Another tool's ids go on. */
export function addStories(plan: Plan, stories: readonly NewStory[]): Plan {
  if (stories.length === 0) return plan;
  const { source, append } = openDocument(plan.file, plan.bytes);
  const edited = parsePlan(plan.file, source.splice(append(stories)).bytes);
  const [old, added] = [edited.stories.slice(0, -stories.length), edited.stories.slice(-stories.length)];
  // Whatever their text holds, it must not have become a command.
  const areAsGiven = added.every(
    ({ done, verify, mayChange }, at) =>
      !done &&
      verify.length === (stories[at]?.verify?.length ?? 0) &&
      mayChange.length === (stories[at]?.mayChange?.length ?? 0),
  );
  return areAsGiven && areSame(plan, old, plan.stories) ? edited : refuseEdit(plan);
}

export function createPlan(file: string, stories: readonly NewStory[]): Plan {
  const text =
    syntaxOf(file)?.create(stories.map(storyWriter([]))) ??
    stories.map((story) => `${checklistItem(story, '-')}\n`).join('');
  return parsePlan(file, Buffer.from(text));
}

/** Gives story `id` the place of story `onto` in the order in which they are picked. */
export function reorder(plan: Plan, id: string, onto: string): Plan {
  const idsOf = ({ stories }: Plan): string[] => inOrder(stories).map((story) => story.id);
  const order = idsOf(plan);
  if (id === onto || !order.includes(id) || !order.includes(onto)) return plan;
  if (plan.tool !== undefined) refuseEdit(plan);
  const wanted = order.filter((each) => each !== id).toSpliced(order.indexOf(onto), 0, id);
  const edited = planOf(withStoryMoved(openDocument(plan.file, plan.bytes), wanted, id, onto));
  return isDeepStrictEqual(idsOf(edited), wanted) ? edited : refuseEdit(plan);
}

/** In another tool's plan, a story's text shows the boxes in it and around it, so only its standing must stay. */
function areSame({ tool }: Plan, a: readonly Story[], b: readonly Story[]): boolean {
  const compared = (story: Story): unknown => (tool ? [story.id, story.done] : { ...story, line: 0 });
  return isDeepStrictEqual(a.map(compared), b.map(compared));
}

function refuseEdit({ file }: Plan): never {
  const message = t`That change cannot be made to the plan without changing other stories.`;
  throw new RalphError('plan', message, t`Make it in the file itself.`, { file });
}
