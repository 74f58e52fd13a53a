import path from 'node:path';
import { parseJson } from '../../text/json';
import { fieldsOf, itemsOf, type MapNode, textAt, textOf, type Tree, valueAt } from '../../text/tree';
import { settingIn } from '../find/places';
import type { NewStory } from '../plan';
import { FLAG_KEYS } from '../story/marker';
import { filled, loopKeys } from '../story/write';
import { json } from '../syntax/json';
import type { Entry, PlanText, Reading } from './format';
import { extrasOf, isMap, setStatus, statusOf } from './records';

const RANKS: Record<string, number> = { critical: 0, high: 1, medium: 2, low: 3 };
const NOT_PICKED = ['deferred', 'cancelled', 'blocked', 'review'];

/** The tag is asked for once. If the user turns to another overnight, the loop must not tick that one's tasks. */
const tags = new Map<string, string[]>();

/** For a process that lives on: the next reading follows the tag that is current then. */
export const forgetTags = (): void => tags.clear();

function wantedTags(file: string): string[] {
  const home = /\.taskmaster\/tasks\/[^/]+$/.test(file)
    ? path.join(file, '../..')
    : path.join(file, '../../.taskmaster');
  const wanted = tags.get(file) ?? [
    settingIn(path.join(home, 'state.json'), 'currentTag'),
    settingIn(path.join(home, 'config.json'), 'global', 'defaultTag'),
    'master',
  ];
  tags.set(file, wanted);
  return wanted;
}

export function readTaskMaster({ file, text, isInPlace }: PlanText): Reading | undefined {
  if (!isInPlace && !file.includes('.taskmaster/')) return undefined;
  const tree = parseJson(text);
  const tagged = tree?.kind === 'map' ? tree.fields.filter(({ value }) => valueAt(value, 'tasks')) : [];
  const [tag = tagged[0]] = wantedTags(file).flatMap((name) => tagged.filter(({ key }) => key === name));
  const list = valueAt(tag?.value ?? tree, 'tasks');
  if (list?.kind !== 'list') return undefined;
  const tasks = list.items.filter(isMap);
  if (tasks.some((task) => FLAG_KEYS.some((key) => fieldsOf(task).has(key)))) return undefined;

  const idOf = (task: Tree): string => textAt(task, 'id').replace(/\.0$/, '');
  const needsOf = (task: Tree): string[] => itemsOf(valueAt(task, 'dependencies')).map(textOf);
  const rankOf = (task: Tree): number => RANKS[textAt(task, 'priority').toLowerCase()] ?? 2;
  const order = tasks
    .map((task) => ({ task, rank: rankOf(task), needs: needsOf(task).length, id: Number(idOf(task)) }))
    .sort((a, b) => a.rank - b.rank || a.needs - b.needs || a.id - b.id || 0);
  const priorities = new Map(order.map(({ task }, index) => [task, index]));

  const entries = tasks.map((task): Entry => ({
    node: extrasOf(task),
    id: idOf(task),
    title: textAt(task, 'title') || textAt(task, 'description'),
    description: describe(task),
    done: ['done', 'completed'].includes(statusOf(task)),
    skipped: NOT_PICKED.includes(statusOf(task)) ? 'on-hold' : undefined,
    priority: priorities.get(task),
    // "3.2" is a subtask, which is done with task 3.
    dependsOn: needsOf(task).map((id) => id.replace(/\..*/, '')),
    mark: (done) => [setStatus(json, text, task, done ? 'done' : 'pending')],
  }));
  const hasNumbers = text[valueAt(tasks[0], 'id')?.start ?? 0] !== '"';
  const idLike = (id: string): string | number => (hasNumbers ? Number(id) : id);
  const asTask = (story: NewStory): Record<string, unknown> => ({
    id: idLike(story.id),
    title: story.title,
    description: story.description ?? story.title,
    status: 'pending',
    dependencies: (story.dependsOn ?? []).map(idLike),
    priority: 'low',
    subtasks: [],
    ...filled({ acceptanceCriteria: story.criteria, ...loopKeys(story) }),
  });
  return {
    entries,
    description: textAt(tag?.value, 'metadata', 'description'),
    parallel: true,
    append: (stories) => json.append(text, list, stories.map(asTask)),
  };
}

function describe(task: MapNode): string {
  const part = (key: string, label = ''): string => textAt(task, key) && label + textAt(task, key);
  const subtasks = itemsOf(valueAt(task, 'subtasks'))
    .filter(isMap)
    .map((each) => `Subtask (${statusOf(each) || 'pending'}): ${textAt(each, 'title')}\n${describe(each)}`);
  return [part('description'), part('details'), part('teststrategy', 'How to test it: '), ...subtasks]
    .filter(Boolean)
    .join('\n\n');
}
