import type { NewStory, Story } from '../../plan/plan';

/** Fits new stories behind those of a plan: with ids of their own, and picked last, in the order given. */
export function placeAfter(existing: readonly Story[], stories: readonly NewStory[]): NewStory[] {
  const ids = freeIds(existing, stories);
  const idOf = (id: string): string => ids.get(id) ?? id;
  // A story without a priority goes after all that have one, so then only file order puts the new ones last.
  const last = existing.reduce((most, { priority }) => Math.max(most, priority), 0);
  return stories.map((story, index) => ({
    ...story,
    id: idOf(story.id),
    priority: Math.floor(last) + index + 1,
    dependsOn: story.dependsOn?.map(idOf),
  }));
}

/** For each id that the plan already has, the next free one of its series: `US-001` may become `US-004`. */
function freeIds(existing: readonly Story[], stories: readonly NewStory[]): Map<string, string> {
  const inPlan = new Set(existing.map(({ id }) => id.toLowerCase()));
  const taken = new Set([...inPlan, ...stories.map(({ id }) => id.toLowerCase())]);
  const reached = new Map<string, number>();
  const renamed = new Map<string, string>();
  for (const { id } of stories.filter((story) => inPlan.has(story.id.toLowerCase()))) {
    const [, series = `${id}-`, digits = '1'] = /^(.*?)(\d{1,9})$/.exec(id) ?? [];
    let number = Math.max(Number(digits), reached.get(series) ?? 0);
    let free: string;
    do free = series + String(++number).padStart(digits.length, '0');
    while (taken.has(free.toLowerCase()));
    reached.set(series, number);
    taken.add(free.toLowerCase());
    renamed.set(id, free);
  }
  return renamed;
}
