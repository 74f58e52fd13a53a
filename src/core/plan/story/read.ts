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
  type MapNode,
  textOf,
  type Tree,
  valueAt,
  valueOf,
} from '../../text/tree';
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

/** The value of `addedBy` in a story that closes a gap. */
export const GOAL_CHECK = 'goalCheck';

const FOLDED_KEYS = Object.entries(STORY_KEYS).map(([part, keys]) => [part as Part, keys.map(fold)] as const);

/** A story, and where its parts stand in the file. */
export interface Written {
  story: Story;
  node: MapNode;
  parts: Partial<Record<Part, Field>>;
  markers: Marker[];
}

/** Reads one story. Its id is '' if the file gives it none. */
export function readStory(node: Tree, line: number): Written {
  if (node.kind !== 'map') {
    const remedy = t`Write it as { "id": "S-1", "title": "…", "passes": false }.`;
    throw new Fault(t`Expected a story with a title.`, remedy, node.start);
  }
  const fields = fieldsOf(node);
  const parts: Written['parts'] = {};
  for (const [part, keys] of FOLDED_KEYS) {
    for (const key of keys) {
      const chosen = parts[part];
      if (!chosen || isBlank(chosen.value)) parts[part] = fields.get(key) ?? chosen;
    }
  }

  const id = parts.id && !isBlank(parts.id.value) ? readId(parts.id.value) : '';
  const description = prose(parts.description?.value);
  const title = prose(parts.title?.value) || description;
  if (!title)
    throw new Fault(t`This story has no title.`, t`Give it a "title" that says what to do.`, node.start);
  const markers = readMarkers(fields);
  const listed = (part: Part): Tree[] => itemsOf(parts[part]?.value).filter((item) => !isBlank(item));
  const story: Story = {
    id,
    title,
    criteria: listed('criteria').map(prose).filter(Boolean),
    priority: readPriority(parts.priority?.value),
    dependsOn: listed('dependsOn').map((item) => readId(valueAt(item, 'id') ?? item)),
    verify: listed('verify').map((item) => readVerifier(item, 'verify')),
    mayChange: listed('mayChange').map(readGlob),
    done: markers[0]?.done ?? false,
    line,
  };
  const [model, notes] = [textOf(parts.model?.value), prose(parts.notes?.value)];
  if (description && description !== title) story.description = description;
  if (model) story.model = model;
  if (notes) story.notes = notes;
  const issue = /^#?([1-9]\d{0,9})(?:\.0+)?$/.exec(textOf(parts.issue?.value))?.[1];
  if (issue) story.issue = Number(issue);
  if (textOf(parts.addedBy?.value) === GOAL_CHECK) story.isGap = true;
  return { story, node, parts, markers };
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
