import { shorthand } from '../../config/verifier';
import { fieldsOf, type MapNode, type Scalar } from '../../text/tree';
import { derivedId } from '../ids';
import type { NewStory } from '../plan';
import { type MarkerStyle, markerStyles, markerValue } from './marker';
import { priorityLike } from './priority';
import { GOAL_CHECK, type Part, type Parts, partsOf, STORY_KEYS } from './read';

type Data = Record<string, unknown>;

export const DEFAULT_MARKER: MarkerStyle = { path: ['passes'] };

/** `value` under each of `path` in turn. */
export function nested(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Without what is unset, or an empty list. */
export const filled = (data: Data): Data =>
  Object.fromEntries(Object.entries(data).filter(([, value]) => [value ?? []].flat().length > 0));

/** The parts of a story that no other tool has words for. */
export function loopKeys({ verify = [], mayChange, model, issue, isGap }: NewStory): Data {
  const verifiers = verify.map(shorthand);
  const written = verifiers.length === 1 ? verifiers[0] : verifiers;
  return filled({ verify: written, mayChange, model, githubIssue: issue, addedBy: isGap && GOAL_CHECK });
}

/** The first value that the stories give for a part. */
export function sampleOf(stories: readonly MapNode[], part: Part): Scalar['value'] | undefined {
  for (const story of stories) {
    const node = partsOf(fieldsOf(story))[part]?.value;
    if (node?.kind === 'scalar' && node.value !== null && node.value !== '') return node.value;
  }
  return undefined;
}

/** Turns new stories into data with the keys and the kinds of value that `stories` use. */
export function storyWriter(stories: readonly MapNode[]): (story: NewStory) => Data {
  const used = stories.reduceRight<Parts>((later, story) => ({ ...later, ...partsOf(fieldsOf(story)) }), {});
  const key = (part: Part): string => used[part]?.key ?? STORY_KEYS[part][0];
  const [idSample, prioritySample] = [sampleOf(stories, 'id'), sampleOf(stories, 'priority')];
  const [marker = DEFAULT_MARKER] = markerStyles(stories);
  const [markerKey = 'passes', ...inner] = marker.path;
  const idLike = (id: string): string | number =>
    typeof idSample === 'number' && /^[1-9]\d{0,14}$/.test(id) ? Number(id) : id;

  return (story) => {
    const { id, title, description, criteria, priority = Infinity, dependsOn } = story;
    // Some plans have descriptions alone.
    const hasTitle = stories.length === 0 || used.title !== undefined || description;
    return filled({
      [key('id')]: idSample === undefined && id === derivedId(title) ? undefined : idLike(id),
      [key('title')]: hasTitle ? title : undefined,
      [key('description')]: hasTitle ? description : title,
      [key('criteria')]: criteria,
      [key('priority')]: Number.isFinite(priority) ? priorityLike(prioritySample, priority) : undefined,
      [key('dependsOn')]: dependsOn?.map(idLike),
      ...loopKeys(story),
      [markerKey]: nested(inner, markerValue(marker, false)),
    });
  };
}
