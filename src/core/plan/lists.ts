import { fieldsOf, itemsOf, type ListNode, type Tree, valueAt } from '../text/tree';
import { hasMarker } from './story/marker';

/** The keys under which plans keep their stories, and those under which they group such lists. */
export const LIST_KEYS = ['userStories', 'stories', 'tasks', 'features', 'items'];
export const GROUP_KEYS = ['phases', 'epics', 'sprints'];

/** The lists that together hold a plan's stories. */
export interface StoryLists {
  key: string;
  lists: ListNode[];
}

/** Every place that may hold the stories, the likeliest first: goals and lists of ids stand beside the real one. */
export function findStoryLists(root: Tree | undefined): (StoryLists & { marked: boolean })[] {
  if (root?.kind === 'list') return [{ key: '', lists: [root], marked: true }];
  const own = candidates(root);
  // Some tools wrap the whole plan in one more object.
  const found = own.length > 0 ? own : [...fieldsOf(root).values()].flatMap(({ value }) => candidates(value));
  const rank = ({ lists }: StoryLists): number => {
    const items = lists.flatMap((list) => list.items);
    return items.some(hasMarker) ? 0 : items.some((item) => item.kind === 'map') ? 1 : 2;
  };
  return found.toSorted((a, b) => rank(a) - rank(b)).map((each) => ({ ...each, marked: rank(each) === 0 }));
}

function candidates(node: Tree | undefined): StoryLists[] {
  const grouped = GROUP_KEYS.map((key) => ({
    key,
    lists: itemsOf(valueAt(node, key)).flatMap((group) => direct(group)[0]?.lists ?? []),
  }));
  return [...direct(node), ...grouped.filter(({ lists }) => lists.length > 0)];
}

function direct(node: Tree | undefined): StoryLists[] {
  return LIST_KEYS.flatMap((key) => {
    const list = valueAt(node, key);
    return list?.kind === 'list' && list.items.length > 0 ? [{ key, lists: [list] }] : [];
  });
}
