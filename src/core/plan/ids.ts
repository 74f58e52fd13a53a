import { nfkc } from '../text/normalize';
import type { NewStory, Story } from './plan';

type Named = Pick<Story, 'id' | 'title'>;

/** An id for a story without one. It depends on the title alone, so it survives reordering. */
export function derivedId(title: string): string {
  const normal = nfkc(title).toLowerCase().replace(/\s+/g, ' ').trim();
  let hash = 0x811c9dc5; // FNV-1a
  for (let index = 0; index < normal.length; index++)
    hash = Math.imul(hash ^ normal.charCodeAt(index), 0x01000193);
  const words = normal.slice(0, 100).match(/[\p{L}\p{N}]{1,12}/gu) ?? [];
  const slug = words.slice(0, 3).filter((word, index) => index === 0 || /^[a-z\d]+$/.test(word));
  return [...slug, (hash >>> 12).toString(16).padStart(5, '0')].join('-');
}

/** Whether the plan gives a story no id. Then its title alone names it to people. */
export const hasDerivedId = ({ id, title }: Named): boolean => id.startsWith(derivedId(title));

/** Gives the id after `last` that none of `stories` has, and never one twice: `warn-03` after `warn-02`. */
function freeIds(stories: readonly Named[]): (last: string) => string {
  const taken = new Set(stories.map(({ id }) => id.toLowerCase()));
  const reached = new Map<string, number>();
  return (last) => {
    const [, series = `${last}-`, digits = '1'] = /^(.*?)(\d{1,9})$/.exec(last) ?? [];
    let number = Math.max(Number(digits), reached.get(series) ?? 0);
    let free: string;
    do free = series + String(++number).padStart(digits.length, '0');
    while (taken.has(free.toLowerCase()));
    reached.set(series, number);
    taken.add(free.toLowerCase());
    return free;
  };
}

/** An id for one more story: the next of the last numbered series, or a derived one in a plan that gives none. */
export function nextId(stories: readonly Named[], title: string): string {
  const given = stories.filter((story) => !hasDerivedId(story));
  if (stories.length === 0 || given.length > 0)
    return freeIds(stories)(given.findLast(({ id }) => /\d$/.test(id))?.id ?? 'story-0');
  const derived = derivedId(title);
  return stories.some(({ id }) => id === derived) ? freeIds(stories)(`${derived}-1`) : derived;
}

/** `stories`, where each id for which `after` names another gets the next free one after that. Dependencies follow. */
function renumbered(
  existing: readonly Named[],
  stories: readonly NewStory[],
  after: (id: string) => string | undefined,
): NewStory[] {
  const next = freeIds([...existing, ...stories]);
  const renamed = new Map<string, string>();
  for (const { id } of stories) {
    const last = after(id);
    if (last !== undefined) renamed.set(id, next(last));
  }
  const idOf = (id: string): string => renamed.get(id) ?? id;
  return stories.map((story) => ({ ...story, id: idOf(story.id), dependsOn: story.dependsOn?.map(idOf) }));
}

/** New stories with ids that fit `pattern`, as the tool that owns the plan needs them. */
export function withIdsLike(
  existing: readonly Named[],
  stories: readonly NewStory[],
  pattern = /^/,
): NewStory[] {
  const last = existing.findLast(({ id }) => pattern.test(id))?.id ?? '1.0';
  return renumbered(existing, stories, (id) => (pattern.test(id) ? undefined : last));
}

/** Fits new stories behind those of a plan: with ids of their own, and picked last, in the order given. */
export function placeAfter(existing: readonly Story[], stories: readonly NewStory[]): NewStory[] {
  const inPlan = new Set(existing.map(({ id }) => id.toLowerCase()));
  const placed = renumbered(existing, stories, (id) => (inPlan.has(id.toLowerCase()) ? id : undefined));
  // A story without a priority goes after all that have one, so then only file order puts the new ones last.
  const last = existing.reduce((most, { priority }) => Math.max(most, priority), 0);
  return placed.map((story, index) => ({ ...story, priority: Math.floor(last) + index + 1 }));
}
