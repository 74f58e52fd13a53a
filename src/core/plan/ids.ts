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

/** The id after `last` that is not taken: `warn-03` after `warn-02`. */
function following(last: string, taken: ReadonlySet<string>): string {
  const digits = /\d{1,9}$/.exec(last)?.[0] ?? '0';
  for (let number = Number(digits) + 1; ; number++) {
    const id = last.slice(0, -digits.length) + String(number).padStart(digits.length, '0');
    if (!taken.has(id)) return id;
  }
}

/** An id for one more story: the next of the last numbered series, or a derived one in a plan that gives none. */
export function nextId(stories: readonly Named[], title: string): string {
  const taken = new Set(stories.map(({ id }) => id));
  const given = stories.filter((story) => !hasDerivedId(story));
  if (stories.length === 0 || given.length > 0)
    return following(given.findLast(({ id }) => /\d$/.test(id))?.id ?? 'story-0', taken);
  return taken.has(derivedId(title)) ? following(`${derivedId(title)}-1`, taken) : derivedId(title);
}

/** New stories with ids that fit `pattern`, as the tool that owns the plan needs them. */
export function withIdsLike(
  pattern: RegExp | undefined,
  existing: readonly Named[],
  stories: readonly NewStory[],
): readonly NewStory[] {
  if (!pattern) return stories;
  const taken = new Set([...existing, ...stories].map(({ id }) => id));
  let last = existing.findLast(({ id }) => pattern.test(id))?.id ?? '1.0';
  const renamed = new Map<string, string>();
  for (const { id } of stories.filter((story) => !pattern.test(story.id))) {
    last = following(last, taken);
    renamed.set(id, last);
  }
  const idOf = (id: string): string => renamed.get(id) ?? id;
  return stories.map((story) => ({ ...story, id: idOf(story.id), dependsOn: story.dependsOn?.map(idOf) }));
}
