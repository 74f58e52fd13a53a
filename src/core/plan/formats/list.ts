import { t } from '@vscode/l10n';
import type { Splice } from '../../text/source';
import { fieldsOf, itemsOf, type ListNode, type MapNode, textAt, type Tree, valueAt } from '../../text/tree';
import { hasMarker, markerStyles, markerValue, readMarkers } from '../story/marker';
import { DEFAULT_MARKER, nested, storyWriter } from '../story/write';
import type { Syntax } from '../syntax/syntax';
import type { Reading } from './format';

/** The keys under which plans keep their stories, and those under which they group such lists. */
export const LIST_KEYS = ['userStories', 'stories', 'tasks', 'features', 'items'];
export const GROUP_KEYS = ['phases', 'epics', 'sprints'];

/** The lists that together hold a plan's stories. */
interface StoryLists {
  key: string;
  lists: ListNode[];
}

/** A plain list of stories, in JSON or YAML. */
export function readList(syntax: Syntax, text: string): Reading {
  const { tree, linked } = syntax.parse(text);
  const [{ key, lists } = { key: '', lists: [] }, rival] = findLists(tree).sort((a, b) => rank(a) - rank(b));
  const nodes = lists
    .flatMap((list) => list.items)
    .map((item): MapNode => (item.kind === 'map' ? item : { ...item, kind: 'map', fields: [] }));
  return {
    entries: nodes.map((node) => ({ node, mark: (done) => [setMarker(syntax, text, node, nodes, done)] })),
    append: (stories) =>
      lists.slice(-1).flatMap((list) => syntax.append(text, list, stories.map(storyWriter(nodes)))),
    branchName: textAt(tree, 'branchName') || undefined,
    description: textAt(tree, 'description'),
    warnings:
      rival && rank(rival) === 0
        ? [t`The plan has stories under both "${key}" and "${rival.key}". Only the first are used.`]
        : [],
    data: { syntax, tree, linked, lists },
  };
}

/** Goals and lists of ids stand beside the stories, which show by their markers. */
function rank({ lists }: StoryLists): number {
  const items = lists.flatMap((list) => list.items);
  return items.some(hasMarker) ? 0 : items.some((item) => item.kind === 'map') ? 1 : 2;
}

function findLists(root: Tree | undefined): StoryLists[] {
  if (root?.kind === 'list') return [{ key: '', lists: [root] }];
  const own = candidates(root);
  // Some tools wrap the whole plan in one more object.
  return own.length > 0 ? own : [...fieldsOf(root).values()].flatMap(({ value }) => candidates(value));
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

/** In the file's own words. A story without a marker gets the kind that the others have. */
function setMarker(syntax: Syntax, text: string, story: MapNode, all: MapNode[], done: boolean): Splice {
  const [[marker], styles] = [readMarkers(fieldsOf(story)), markerStyles(all)];
  const style = marker
    ? (styles.find(({ path }) => path.join() === marker.path.join()) ?? { path: marker.path })
    : (styles.find(({ path }) => !story.fields.some(({ key }) => key === path[0])) ?? DEFAULT_MARKER);
  const value = markerValue(style, done, marker?.node.value);
  // A marker that YAML merges in from elsewhere is not this story's to change.
  if (marker && marker.node.start >= story.start) return syntax.replace(text, marker.node, value);
  const [key = 'passes', ...inner] = style.path;
  return syntax.addField(text, story, key, nested(inner, value));
}
