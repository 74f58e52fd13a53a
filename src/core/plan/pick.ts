import { groupBy } from '../text/group';
import type { Story } from './plan';

/** Why an open story is out of the loop's hands for now, if it is. */
type Aside = (id: string) => 'parked' | 'review' | 'skipped' | undefined;

/** What the plan itself sets aside, for a clone that knows no earlier run. */
export function skippedIn(stories: readonly Story[]): Aside {
  const ids = new Set(stories.filter(({ skipped }) => skipped).map(({ id }) => id));
  return (id) => (ids.has(id) ? 'skipped' : undefined);
}

/** The lowest priority number first. File order breaks ties. */
export function inOrder(stories: readonly Story[]): Story[] {
  return stories.toSorted((a, b) => (a.priority === b.priority ? 0 : a.priority - b.priority));
}

/** The stories that can be worked on now, in pick order. One that is asked for by name waits only for its dependencies. */
export function readyStories(stories: readonly Story[], aside: Aside, only?: string): Story[] {
  const open = stories.filter((story) => holdsUp(story, aside));
  const blocking = new Set(open.map(({ id }) => id));
  const free = open.filter((story) => !story.dependsOn.some((id) => blocking.has(id)));
  if (only !== undefined) return free.filter(({ id }) => id === only && !aside(id));
  // Among the free ones, so that a dependency on a later stage is no deadlock.
  const first = firstStage(free);
  const ready = inOrder(free.filter(({ id, stage = first }) => !aside(id) && stage <= first));
  return ready[0]?.alone ? ready.slice(0, 1) : ready;
}

const firstStage = (stories: readonly Story[]): number =>
  stories.reduce((first, { stage = Infinity }) => Math.min(first, stage), Infinity);

/** For each open story that cannot start until the user acts: the parked or held stories that it waits for. */
export function waitingStories(stories: readonly Story[], aside: Aside): Map<string, string[]> {
  const waiting = new Map<string, string[]>();
  const parked = stories.filter((story) => aside(story.id) && holdsUp(story, aside));
  if (parked.length === 0) return waiting;

  const links = stories
    .filter((story) => story.skipped !== 'on-hold' && holdsUp(story, aside))
    .flatMap(({ id, dependsOn }) => dependsOn.map((on) => ({ id, on })));
  const dependants = groupBy(links, ({ on }) => on);
  for (const { id: cause } of parked) {
    const reached = new Set([cause]);
    for (const id of reached) {
      if (!aside(id) && !waiting.get(id)?.push(cause)) waiting.set(id, [cause]);
      for (const next of dependants.get(id) ?? []) reached.add(next.id);
    }
  }
  const first = firstStage(parked);
  const causes = parked.filter(({ stage }) => stage === first).map(({ id }) => id);
  for (const { id, done, stage = first } of stories) {
    if (stage > first && !done && !aside(id) && !waiting.has(id)) waiting.set(id, causes);
  }
  return waiting;
}

/** A story that is skipped or in review blocks nothing, unless the plan has it on hold. */
function holdsUp({ id, done, skipped }: Story, aside: Aside): boolean {
  return !done && (skipped === 'on-hold' || (aside(id) ?? 'parked') === 'parked');
}
