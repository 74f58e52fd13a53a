import { t } from '@vscode/l10n';
import { readVerifier } from '../../config/conform';
import { oneLine } from '../../text/plain';
import { Fault } from '../../text/source';
import {
  type Field,
  fieldsOf,
  fold,
  isBlank,
  itemsOf,
  textOf,
  type Tree,
  treeOf,
  valueAt,
  valueOf,
} from '../../text/tree';
import type { Entry } from '../formats/format';
import type { Story } from '../plan';
import { type Marker, readMarkers } from './marker';
import { readPriority } from './priority';

/** The keys under which plans keep each part of a story. New plans use the first. */
export const STORY_KEYS = {
  id: ['id', 'storyId', 'taskId'],
  title: ['title', 'name', 'story', 'task', 'summary'],
  description: ['description', 'details'],
  criteria: ['acceptanceCriteria', 'acceptance', 'criteria', 'steps'],
  priority: ['priority'],
  dependsOn: ['dependsOn', 'dependencies', 'blockedBy'],
  verify: ['verify'],
  mayChange: ['mayChange'],
  model: ['model'],
  notes: ['notes'],
  issue: ['githubIssue'],
  addedBy: ['addedBy'],
  group: ['parallelGroup'],
} as const;
export type Part = keyof typeof STORY_KEYS;
export type Parts = Partial<Record<Part, Field>>;

/** The value of `addedBy` in a story that closes a gap. */
export const GOAL_CHECK = 'goalCheck';

const FOLDED_KEYS = Object.entries(STORY_KEYS).map(([part, keys]) => [part as Part, keys.map(fold)] as const);

/** A story, and where its parts stand in the file. */
export interface Written extends Pick<Entry, 'node' | 'mark' | 'boxes'> {
  story: Story;
  parts: Parts;
  markers: Marker[];
}

/** For each part, the first of its keys that says something. */
export function partsOf(fields: Map<string, Field>): Parts {
  const parts: Parts = {};
  for (const [part, keys] of FOLDED_KEYS) {
    for (const key of keys) {
      const [chosen, field] = [parts[part], fields.get(key)];
      if (field && (!chosen || isBlank(chosen.value))) parts[part] = field;
    }
  }
  return parts;
}

/** Reads one story. Its id is '' if the file gives it none. */
export function readStory(entry: Entry, line: number): Written {
  const { node, mark, boxes } = entry;
  const fields = fieldsOf(node);
  const parts = partsOf(fields);
  const valuesOf = (part: Part): Tree[] => itemsOf(parts[part]?.value).filter((item) => !isBlank(item));
  const said = (part: Part, instead = ''): string => prose(parts[part]?.value) || instead.trim();

  const description = said('description', entry.description);
  const title = said('title', entry.title) || description;
  if (!title)
    throw new Fault(t`This story has no title.`, t`Give it a "title" that says what to do.`, node.start);
  const id = parts.id?.value ?? treeOf(entry.id, node.start);
  const issue = /^#?([1-9]\d{0,9})(?:\.0+)?$/.exec(said('issue'))?.[1];
  const markers = readMarkers(fields);
  const story: Story = {
    id: isBlank(id) ? '' : readId(id),
    title,
    description: description && description !== title ? description : undefined,
    criteria: [...(entry.criteria ?? []), ...valuesOf('criteria').map(prose)].flatMap(
      (one) => one.trim() || [],
    ),
    priority: entry.priority ?? readPriority(parts.priority?.value),
    dependsOn: [
      ...valuesOf('dependsOn').map((item) => readId(valueAt(item, 'id') ?? item)),
      ...(entry.dependsOn ?? []),
    ],
    verify: valuesOf('verify').map((item) => readVerifier(item, 'verify')),
    mayChange: valuesOf('mayChange').map(readGlob),
    model: textOf(parts.model?.value) || undefined,
    notes: said('notes') || undefined,
    issue: issue ? Number(issue) : undefined,
    isGap: said('addedBy') === GOAL_CHECK || undefined,
    stage: entry.stage,
    alone: entry.alone,
    skipped: entry.skipped,
    kind: entry.kind,
    background: entry.background,
    former: entry.former,
    done: entry.done ?? markers[0]?.done ?? false,
    line,
  };
  return { story, node, mark, boxes, parts, markers };
}

function readId(node: Tree): string {
  const id = textOf(node);
  if (id !== '' && id.length <= 200 && !/\p{Cc}/u.test(id)) return id;
  throw new Fault(
    t`Expected a short text or a number as an id, but found ${oneLine(JSON.stringify(valueOf(node)), 40)}.`,
    t`Write an id on one line, such as "S-1".`,
    node.start,
  );
}

function readGlob(node: Tree): string {
  if (node.kind === 'scalar' && typeof node.value === 'string') return textOf(node);
  throw new Fault(
    t`Expected a glob in "mayChange".`,
    t`Write a list of paths or globs in quotes, such as ["test/dates/**"].`,
    node.start,
  );
}

/** Text for people and agents. Plans also split it into lists, or wrap it in objects. */
function prose(node: Tree | undefined): string {
  if (node?.kind === 'list') return node.items.map(prose).filter(Boolean).join('\n');
  if (node?.kind !== 'map') return textOf(node);
  const said = node.fields.filter(({ value }) => value.kind !== 'scalar' || typeof value.value !== 'boolean');
  return said.map(({ key, value }) => `${key}: ${prose(value)}`).join('; ');
}
