import { addStories, setDone } from './edit';
import type { Plan } from './plan';

/**
 * An edit that began from `base`, with what a loop has done to the plan since: the markers that it has changed, and
 * the stories that have been added. A marker that the edit itself changes stays as it is.
 */
export function catchUp(edited: Plan, base: Plan, current: Pick<Plan, 'stories'>): Plan {
  const markers = ({ stories }: Plan): Map<string, boolean> =>
    new Map(stories.map(({ id, done }) => [id, done]));
  const [was, is] = [markers(base), markers(edited)];
  const added = current.stories.filter(({ id }) => !was.has(id) && !is.has(id));
  const isBehind = (id: string): boolean => is.has(id) && is.get(id) === was.get(id);
  return [...current.stories.filter(({ id, done }) => isBehind(id) && is.get(id) !== done), ...added].reduce(
    (plan, { id, done }) => setDone(plan, id, done),
    addStories(edited, added),
  );
}
