import { t } from '@vscode/l10n';
import { nfkc } from './normalize';
import { Fault, type Span } from './source';

/** Structured text, whatever its syntax, with the place of every value. */
export type Tree = MapNode | ListNode | Scalar;

export interface MapNode extends Span {
  kind: 'map';
  fields: Field[];
}

export interface ListNode extends Span {
  kind: 'list';
  items: Tree[];
}

export interface Scalar extends Span {
  kind: 'scalar';
  value: string | number | boolean | null;
  /** A number as it was written: the id `1.10` is not `1.1`. */
  written?: string;
}

export interface Field {
  key: string;
  /** Where the key begins. */
  start: number;
  value: Tree;
}

/** No real file nests this deep, and reading one that goes far deeper would overflow the stack. */
const MAX_DEPTH = 64;

export function requireDepth(depth: number, offset: number): void {
  if (depth <= MAX_DEPTH) return;
  throw new Fault(t`The file is nested more than ${MAX_DEPTH} levels deep.`, t`Flatten it.`, offset);
}

/** A key or a keyword without what people vary: letter case, width and separators. */
export function fold(word: string): string {
  if (/^[a-z]*$/i.test(word)) return word.toLowerCase();
  return nfkc(word)
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

/** The fields by folded key. Of two with one key the last counts, as in `JSON.parse`. */
export function fieldsOf(node: Tree | undefined): Map<string, Field> {
  const fields = new Map<string, Field>();
  if (node?.kind === 'map') for (const field of node.fields) fields.set(fold(field.key), field);
  return fields;
}

/** A scalar as trimmed text; '' for null and for anything that is no scalar. */
export function textOf(node: Tree | undefined): string {
  return node?.kind === 'scalar' ? (node.written ?? String(node.value ?? '').trim()) : '';
}

/** What stands under each of `keys` in turn, however the file spells them. */
export const valueAt = (node: Tree | undefined, ...keys: string[]): Tree | undefined =>
  keys.reduce((parent, key) => fieldsOf(parent).get(fold(key))?.value, node);

export const textAt = (node: Tree | undefined, ...keys: string[]): string => textOf(valueAt(node, ...keys));

/** A list's items; a lone value is short for a list of one, and a blank for none. */
export function itemsOf(node: Tree | undefined): Tree[] {
  if (node?.kind === 'list') return node.items;
  return node && !isBlank(node) ? [node] : [];
}

export function isBlank(node: Tree): boolean {
  return node.kind === 'scalar' && textOf(node) === '';
}

/** Plain data, without the nodes in `omitted`. */
export function valueOf(node: Tree, omitted?: ReadonlySet<Tree>): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list')
    return node.items.filter((item) => !omitted?.has(item)).map((item) => valueOf(item, omitted));
  const fields = node.fields.filter((field) => !omitted?.has(field.value));
  return Object.fromEntries(fields.map((field) => [field.key, valueOf(field.value, omitted)]));
}

/** Plain data as a tree, all of it placed at `offset`. */
export function treeOf(value: unknown, offset = 0, depth = 0): Tree {
  requireDepth(depth, offset);
  const span = { start: offset, end: offset };
  const child = (item: unknown): Tree => treeOf(item, offset, depth + 1);
  if (Array.isArray(value)) return { kind: 'list', ...span, items: value.map(child) };
  if (typeof value === 'object' && value !== null) {
    const fields = Object.entries(value).map(([key, item]) => ({ key, start: offset, value: child(item) }));
    return { kind: 'map', ...span, fields };
  }
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return { kind: 'scalar', ...span, value: isScalar ? value : null };
}
