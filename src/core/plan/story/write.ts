import { shorthand } from '../../config/verifier';
import type { Scalar } from '../../text/tree';
import { derivedId } from '../ids';
import type { NewStory } from '../plan';
import { type MarkerStyle, markerStyles, markerValue } from './marker';
import { priorityLike } from './priority';
import { GOAL_CHECK, type Part, STORY_KEYS, type Written } from './read';

export const DEFAULT_MARKER: MarkerStyle = { path: ['passes'] };

/** `value` under each of `path` in turn. */
export function nested(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** The first value that the stories give for a part. */
export function sampleOf(written: readonly Written[], part: Part): Scalar['value'] | undefined {
  for (const { parts } of written) {
    const node = parts[part]?.value;
    if (node?.kind === 'scalar' && node.value !== null && node.value !== '') return node.value;
  }
  return undefined;
}

/** Turns new stories into data with the keys and the kinds of value that `written` use. */
export function storyWriter(written: readonly Written[]): (story: NewStory) => Record<string, unknown> {
  const used = (part: Part): string | undefined => written.find(({ parts }) => parts[part])?.parts[part]?.key;
  const keys = new Map(
    Object.entries(STORY_KEYS).map(([part, [usual]]) => [part, used(part as Part) ?? usual]),
  );
  const hasTitles = written.length === 0 || used('title') !== undefined;
  const takenIds = new Set(written.map(({ story }) => story.id));
  const [idSample, prioritySample] = [sampleOf(written, 'id'), sampleOf(written, 'priority')];
  const [marker = DEFAULT_MARKER] = markerStyles(written);
  const [markerKey = 'passes', ...inner] = marker.path;
  const idLike = (id: string): string | number =>
    typeof idSample === 'number' && /^[1-9]\d{0,14}$/.test(id) ? Number(id) : id;

  return ({ id, title, description, criteria, priority = Infinity, dependsOn, verify, ...rest }) => {
    const verifiers = verify?.map(shorthand) ?? [];
    const parts: Partial<Record<Part, unknown>> = {
      id: idSample === undefined && id === derivedId(title) && !takenIds.has(id) ? undefined : idLike(id),
      ...(hasTitles || description ? { title, description } : { description: title }),
      criteria,
      priority: Number.isFinite(priority) ? priorityLike(prioritySample, priority) : undefined,
      dependsOn: dependsOn?.map(idLike),
      verify: verifiers.length === 1 ? verifiers[0] : verifiers,
      mayChange: rest.mayChange,
      model: rest.model,
      issue: rest.issue,
      addedBy: rest.isGap && GOAL_CHECK,
    };
    const given = Object.entries(parts).filter(([, value]) =>
      Array.isArray(value) ? value.length > 0 : value !== undefined,
    );
    return {
      ...Object.fromEntries(given.map(([part, value]) => [keys.get(part) ?? part, value])),
      [markerKey]: nested(inner, markerValue(marker, false)),
    };
  };
}
