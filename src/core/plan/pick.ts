import type { Story } from './plan';

/** Why an open story is out of the loop's hands for now, if it is. */
type Aside = (id: string) => 'parked' | 'review' | 'skipped' | undefined;

/** The lowest priority number first. File order breaks ties. */
export function inOrder(stories: readonly Story[]): Story[] {
  return stories.toSorted((a, b) => (a.priority === b.priority ? 0 : a.priority - b.priority));
}

/** The stories that can be worked on now, in pick order. */
export function readyStories(stories: readonly Story[], aside: Aside): Story[] {
  const open = stories.filter((story) => !story.done && holdsUp(aside(story.id)));
  const blocking = new Set(open.map(({ id }) => id));
  return inOrder(open.filter((story) => !aside(story.id) && !story.dependsOn.some((id) => blocking.has(id))));
}

/** For each open story that cannot start until the user acts: the parked stories that it depends on. */
export function waitingStories(stories: readonly Story[], aside: Aside): Map<string, string[]> {
  const waiting = new Map<string, string[]>();
  const parked = stories.filter((story) => !story.done && aside(story.id) === 'parked');
  if (parked.length === 0) return waiting;

  const dependants = new Map<string, string[]>();
  for (const story of stories.filter(({ id, done }) => !done && holdsUp(aside(id)))) {
    for (const id of story.dependsOn) addTo(dependants, id, story.id);
  }
  for (const { id: cause } of parked) {
    const reached = new Set(dependants.get(cause));
    for (const id of reached) {
      if (!aside(id)) addTo(waiting, id, cause);
      for (const next of dependants.get(id) ?? []) reached.add(next);
    }
  }
  return waiting;
}

/** A story that is skipped or in review blocks nothing. */
function holdsUp(state: ReturnType<Aside>): boolean {
  return state === undefined || state === 'parked';
}

function addTo(lists: Map<string, string[]>, key: string, item: string): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
