import { t } from '@vscode/l10n';
import type * as Yaml from 'yaml';
import { oneLine } from '../../text/plain';
import { endOfLine, Fault, lineBefore, withoutFence } from '../../text/source';
import { type Field, requireDepth, type Scalar, textOf, type Tree } from '../../text/tree';
import { json } from './json';
import type { Parsed, Syntax } from './syntax';

/** A few aliases of aliases can stand for more values than fit in memory. */
const MAX_ALIASED_VALUES = 500_000;

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is slow to load, and most plans are JSON.
const library = (): typeof Yaml => require('yaml') as typeof Yaml;

const stringify = (value: unknown): string =>
  library().stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });

/** What the YAML parser trips over and nobody can see. Offsets stay the same. */
function tidy(text: string): string {
  return withoutFence(text)
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^[ \u00a0-]*(?:\w+:[\u00a0\u3000])?/gm, (lead) => lead.replace(/\s/g, ' '));
}

function parse(text: string): Parsed {
  const { parseDocument, isAlias, isMap, isNode, isScalar, isSeq } = library();
  const options = { prettyErrors: false, uniqueKeys: false, resolveKnownTags: false };
  const document = parseDocument(tidy(text), options);
  const invalid = (reason: string, offset: number): Fault =>
    new Fault(t`The YAML is not valid: ${oneLine(reason)}.`, t`Correct the YAML at that place.`, offset);
  if (document.errors[0]) throw invalid(document.errors[0].message, document.errors[0].pos[0]);

  const anchors = new Map<string, { tree: Tree; size: number }>();
  let [values, aliased] = [0, 0];

  function convert(node: unknown, depth: number, fallback: number): Tree {
    const [start, end] = (isNode(node) ? node.range : undefined) ?? [fallback, fallback];
    requireDepth(depth, start);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw invalid(t`no anchor &${node.source} stands before this alias`, start);
      values += anchor.size;
      aliased += anchor.size;
      if (aliased > MAX_ALIASED_VALUES) throw invalid(t`its aliases stand for too many values`, start);
      return { ...anchor.tree, start, end };
    }
    const before = values++;
    const child = (item: unknown): Tree => convert(item, depth + 1, end);
    let tree: Tree;
    if (isMap(node)) {
      const fields = withMerged(
        node.items.map((pair) => {
          const key = child(pair.key);
          return { key: textOf(key), start: key.start, value: child(pair.value) };
        }),
      );
      tree = {
        kind: 'map',
        start,
        end: node.flow ? end : endOfLine(text, fields.at(-1)?.value.end ?? end),
        fields,
      };
    } else if (isSeq(node)) {
      const items = node.items.map(child);
      tree = { kind: 'list', start, end: node.flow ? end : (items.at(-1)?.end ?? end), items };
    } else {
      const scalar = isScalar(node) ? (node as Yaml.Scalar<Scalar['value']>) : undefined;
      const written = typeof scalar?.value === 'number' ? scalar.source : undefined;
      const { length } = text.slice(start, end).trimEnd();
      tree = { kind: 'scalar', start, end: start + length, value: scalar?.value ?? null, written };
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { tree, size: values - before });
    return tree;
  }

  const tree = document.contents ? convert(document.contents, 1, 0) : undefined;
  return { tree, linked: aliased > 0 };
}

/** The fields that `<<` brings come first, so that the map's own win. */
function withMerged(fields: Field[]): Field[] {
  const merges = fields.filter((field) => field.key === '<<');
  const maps = merges.flatMap(({ value }) => (value.kind === 'list' ? value.items.toReversed() : [value]));
  return [...maps.flatMap((map) => (map.kind === 'map' ? map.fields : [])), ...fields];
}

const indentOf = (text: string, offset: number): string => ' '.repeat(lineBefore(text, offset).length);
const indented = (block: string, indent: string): string =>
  `\n${block.trimEnd()}`.replace(/\n(?!\n)/g, `\n${indent}`);

export const yaml: Syntax = {
  create: (tasks) => stringify({ tasks }),

  parse,

  replace(text, { start, end }, value) {
    const quote = /^["']/.exec(text.slice(start, end))?.[0] ?? '';
    const literal = quote + String(value) + quote;
    // An empty value may have no space on either side.
    const [before, after] = [text[start - 1] === ':' ? ' ' : '', text[end] === '#' ? ' ' : ''];
    return { start, end, text: start === end ? before + literal + after : literal };
  },

  addField(text, map, key, value) {
    if (text[map.start] === '{') return json.addField(text, map, key, value);
    const field = indented(stringify({ [key]: value }), indentOf(text, map.start));
    return { start: map.end, end: map.end, text: field };
  },

  append(text, list, stories) {
    if (text[list.start] === '[') return json.append(text, list, stories);
    const end = endOfLine(text, list.end);
    return [{ start: end, end, text: indented(stringify(stories), indentOf(text, list.start)) }];
  },
};
