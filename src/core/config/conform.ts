import { t } from '@vscode/l10n';
import type { core } from 'zod/mini';
import schema from '../../../media/schemas/config.schema.json';
import { oneLine } from '../text/plain';
import { Fault } from '../text/source';
import { suggest } from '../text/suggest';
import { fieldsOf, fold, isBlank, itemsOf, type MapNode, textOf, type Tree, valueOf } from '../text/tree';
import type { Verifier } from './config';
import { LOCAL_PAGE } from './values';

type Shape = core.JSONSchema.JSONSchema;

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** What scripts/schemas.ts writes from schema.ts. With it, no command has to load zod. */
export const CONFIG_SHAPE = schema as Shape & { properties: Record<string, Shape> };

/** A command that was copied from a page may have no-break spaces, at which no shell splits words. */
const typed = (command: string): string =>
  command.replace(/"[^"]*"|'[^']*'|\u00a0/g, (part) => (part === '\u00a0' ? ' ' : part));

/** A string is short for `{ run }`. */
export function asVerifier(written: Verifier | string): Verifier {
  const verifier = typeof written === 'string' ? { run: written } : written;
  if ('run' in verifier) return { ...verifier, run: typed(verifier.run) };
  return 'serve' in verifier ? { ...verifier, serve: typed(verifier.serve) } : verifier;
}

/** Reads one verifier that stands under the key `name` of any file. */
export const readVerifier = (node: Tree, name: string): Verifier =>
  asVerifier(conform(node, schema.properties.verifiers.items as Shape, name) as Verifier | string);

/**
 * Reads what a person wrote as the data that `shape` describes: keys and keywords in any letter case, numbers and
 * booleans in quotes, one value for a list of one, a blank for "unset". Anything else is a fault at its place.
 */
export function conform(node: Tree, shape: Shape, name: string): unknown {
  const options = shape.anyOf ?? [shape];
  const objects = options.filter((option) => option.type === 'object');
  if (node.kind === 'map') {
    const written = fieldsOf(node);
    const fitting = objects.find((option) => option.required?.some((key) => written.has(fold(key))));
    const object = fitting ?? objects[0];
    if (object) return conformObject(node, object, name);
  }
  for (const option of options) {
    const value = option.type === 'array' ? conformList(node, option, name) : conformScalar(node, option);
    if (value !== undefined) return value;
  }
  const found = oneLine(JSON.stringify(valueOf(node)), 60);
  const near = suggest(textOf(node), options.flatMap(keywords));
  throw new Fault(
    t`"${name}" cannot be ${found}. Expected: ${options.map(expectation).join(' | ')}.`,
    near && textOf(node) ? t`Did you mean "${near}"?` : t`Correct the value, or remove it.`,
    node.start,
  );
}

function conformObject(node: MapNode, shape: Shape, name: string): Record<string, unknown> {
  const keys = Object.keys(shape.properties ?? {}).filter((key) => key !== '$schema');
  const result: Record<string, unknown> = {};
  for (const field of node.fields) {
    // `$schema`, and the keys that stand in for comments in strict JSON.
    if (/^(?:\$|\/\/|_comment)/.test(field.key)) continue;
    const key = keys.find((known) => fold(known) === fold(field.key));
    if (key === undefined) {
      const near = suggest(field.key, keys);
      const remedy = near ? t`Did you mean "${near}"?` : t`Remove it. The keys are: ${keys.join(', ')}.`;
      throw new Fault(t`Unknown key "${oneLine(field.key, 60)}".`, remedy, field.start);
    }
    if (key in result)
      throw new Fault(t`The key "${key}" is given twice.`, t`Keep one of them.`, field.start);
    if (!isBlank(field.value)) result[key] = conform(field.value, shape.properties?.[key] as Shape, key);
  }
  const missing = shape.required?.find((key) => !(key in result));
  if (missing) throw new Fault(t`"${name}" needs a value for "${missing}".`, t`Add it.`, node.start);
  // In the schema's order, so that a file with its keys rearranged is the same configuration, even as text.
  return Object.fromEntries(keys.filter((key) => key in result).map((key) => [key, result[key]]));
}

function conformList(node: Tree, shape: Shape, name: string): unknown[] | undefined {
  const item = shape.items as Shape;
  // One string of several arguments could be split in more than one way.
  const isArguments = item.type === 'string' && !item.minLength;
  if (isArguments && /\s/.test(textOf(node))) return undefined;
  const items = itemsOf(node);
  return items.length < (shape.minItems ?? 0) ? undefined : items.map((each) => conform(each, item, name));
}

function conformScalar(node: Tree, shape: Shape): unknown {
  if (node.kind !== 'scalar') return undefined;
  const text = textOf(node);
  if (shape.enum) return keywords(shape).find((word) => word === fold(text));
  switch (shape.type) {
    case 'string':
      if (node.value === null || typeof node.value === 'boolean' || text.length < (shape.minLength ?? 0))
        return undefined;
      if (shape.pattern) return new RegExp(shape.pattern).test(text) ? text : undefined;
      return node.written ?? String(node.value);
    case 'boolean':
      return BOOLEANS.get(fold(text));
    case 'number':
    case 'integer': {
      const digits = text.normalize('NFKC');
      const number =
        typeof node.value === 'number' || /^\+?\d+(?:\.\d+)?$/.test(digits) ? Number(digits) : NaN;
      const isWanted = shape.type === 'number' ? Number.isFinite(number) : Number.isInteger(number);
      return isWanted && (number > 0 || number === shape.minimum) && number <= (shape.maximum ?? Infinity)
        ? number
        : undefined;
    }
    default:
      return undefined;
  }
}

const keywords = (shape: Shape): string[] => shape.enum?.map(String) ?? [];

function expectation(shape: Shape): string {
  if (shape.enum) return shape.enum.map((word) => JSON.stringify(word)).join(' | ');
  switch (shape.type) {
    case 'boolean':
      return 'true | false';
    case 'integer':
      return t`a whole number from ${shape.minimum ?? 1}`;
    case 'number':
      return shape.maximum ? t`a number above 0 and at most ${shape.maximum}` : t`a number above 0`;
    case 'array':
      return t`a list, such as ["a", "b"]`;
    case 'object':
      return `{ ${(shape.required ?? Object.keys(shape.properties ?? {})).map((key) => `"${key}": …`).join(', ')} }`;
    default:
      return shape.pattern === LOCAL_PAGE.source
        ? t`an address on this machine, such as "http://localhost:3000/"`
        : t`text`;
  }
}
