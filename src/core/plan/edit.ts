import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Splice } from '../text/source';
import { inspect, openDocument, type PlanDocument, syntaxOf } from './document';
import { withIdsLike } from './ids';
import { moveStories, wantedOrder } from './order';
import { inOrder } from './pick';
import type { NewStory, Plan, Story } from './plan';
import { parsePlan } from './read';
import { planOf, withFlagTurned } from './recent';
import { markerStyles, markerValue } from './story/marker';
import type { Written } from './story/read';
import { DEFAULT_MARKER, nested, storyWriter } from './story/write';
import type { StoryData } from './syntax/story-lines';

/** Changes the story's done marker, in the file's own words, and no other byte. */
export function setDone(plan: Plan, id: string, done: boolean): Plan {
  const index = plan.stories.findIndex((story) => story.id === id);
  const story = plan.stories[index];
  if (!story) {
    throw new RalphError('plan', t`The plan has no story ${id}.`, t`Check the id.`, { file: plan.file });
  }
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
  const document = openDocument(plan.file, plan.bytes);
  const story = document.written[index];
  const splices =
    document.tool?.entries[index]?.mark(done) ?? (story ? [markerSplice(document, story, done)] : []);
  const result = inspect(plan.file, document.source.splice(splices).bytes);
  const edited = Array.isArray(result) ? undefined : planOf(result);
  const wanted = plan.stories.map((each, at) => (at === index ? { ...each, done } : each));
  return edited && areSame(plan, edited.stories, wanted) ? edited : undefined;
}

function markerSplice(
  { source: { text }, syntax, written }: PlanDocument,
  { node: story, markers: [marker] }: Written,
  done: boolean,
): Splice {
  const styles = markerStyles(written);
  const style = marker
    ? (styles.find(({ path }) => path.join() === marker.path.join()) ?? { path: marker.path })
    : (styles.find(({ path }) => !story.fields.some(({ key }) => key === path[0])) ?? DEFAULT_MARKER);
  const value = markerValue(style, done, marker?.node.value);
  // A marker that YAML merges in from elsewhere is not this story's to change.
  if (marker && marker.node.start >= story.start) return syntax.replace(text, marker.node, value);
  const [key = 'passes', ...inner] = style.path;
  return syntax.addField(text, story, key, nested(inner, value));
}

/** Adds open stories after the last one, with the keys that the file already uses. Another tool's ids go on. */
export function addStories(plan: Plan, stories: readonly NewStory[]): Plan {
  if (stories.length === 0) return plan;
  const { source, syntax, tool, lists, written } = openDocument(plan.file, plan.bytes);
  const splices = tool
    ? tool.append(withIdsLike(plan.stories, stories, tool.format.ids).map(storyWriter([])) as StoryData[])
    : lists.slice(-1).flatMap((list) => syntax.append(source.text, list, stories.map(storyWriter(written))));
  const edited = parsePlan(plan.file, source.splice(splices).bytes);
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
  return parsePlan(file, Buffer.from(syntaxOf(file).create(stories.map(storyWriter([])))));
}

/** Makes `ids` the order in which those stories are picked. The others keep their places. */
export function reorder(plan: Plan, ids: readonly string[]): Plan {
  const wanted = wantedOrder(plan.stories, ids);
  const isReached = (stories: readonly Story[]): boolean =>
    inOrder(stories).every((story, index) => story.id === wanted[index]);
  if (isReached(plan.stories)) return plan;
  if (plan.tool !== undefined) refuseEdit(plan);
  const edited = moveStories(openDocument(plan.file, plan.bytes), wanted);
  return isReached(edited.stories) ? edited : refuseEdit(plan);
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
