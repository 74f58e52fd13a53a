import type { Splice } from '../../text/source';
import { fold, type MapNode, textAt, type Tree, valueAt } from '../../text/tree';
import { STORY_KEYS } from '../story/read';
import type { Syntax } from '../syntax/syntax';

// What the formats share in which a story is a map of JSON or YAML, with a `status`.

const OWN_KEYS = new Set(
  (['criteria', 'verify', 'mayChange', 'model', 'notes', 'issue', 'addedBy'] as const).flatMap((part) =>
    STORY_KEYS[part].map(fold),
  ),
);

export const isMap = (node: Tree): node is MapNode => node.kind === 'map';
export const statusOf = (node: Tree): string => fold(textAt(node, 'status'));

/** With only the keys that the user has added for the loop, such as `verify`. */
export const extrasOf = (node: MapNode): MapNode => ({
  ...node,
  fields: node.fields.filter(({ key }) => OWN_KEYS.has(fold(key))),
});

export function setStatus(syntax: Syntax, text: string, node: MapNode, status: string): Splice {
  const old = valueAt(node, 'status');
  return old ? syntax.replace(text, old, status) : syntax.addField(text, node, 'status', status);
}
