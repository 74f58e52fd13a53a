import { Fault } from '../../text/source';
import { textOf, type Tree } from '../../text/tree';
import { yaml } from './yaml';

const FRONT_MATTER = /^(\s*(?:<!--.*-->\s*)?---[ \t]*)([\r\n][^]*?)(?<=[\r\n])---[ \t]*(?=[\r\n]|$)/;
/** A value that is neither quoted nor a block. */
const BARE_PROSE =
  /^([ \t-]*(?:name|overview|content):[ \t]+)(?!["'].*["'][ \t]*$|[|>][-+]?[ \t]*$)(\S.*)$/gm;

/** The YAML at the head of a Markdown text, from `start`, and where the body begins. */
export function findFrontMatter(text: string): { matter: string; start: number; body: number } {
  const [whole = '', opening = '', matter = ''] = FRONT_MATTER.exec(text) ?? [];
  return { matter, start: opening.length, body: whole.length };
}

/** Reads front matter, also with what YAML forbids and people write: `: ` in unquoted prose, and tabs to indent. */
export function parseFrontMatter(text: string): Tree | undefined {
  const { matter, start } = findFrontMatter(text);
  const masked = matter.replace(
    BARE_PROSE,
    (_, key: string, value: string) => key + '_'.repeat(value.length),
  );
  let fault: unknown;
  for (const [source, tab] of [matter, masked].flatMap((each) =>
    [2, 4].map((width) => [each, width] as const),
  )) {
    // For each offset of the text that is parsed, the offset in `text`.
    const origins: number[] = [];
    const expanded = source.replace(/[^]/g, (unit, offset: number) => {
      const shown = unit === '\t' ? ' '.repeat(tab) : unit;
      origins.push(...Array<number>(shown.length).fill(start + offset));
      return shown;
    });
    const origin = (offset: number): number => origins[offset] ?? start + source.length;
    try {
      const { tree } = yaml.parse(expanded);
      return tree && restored(tree, origin, source === matter ? undefined : text);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      fault ??= new Fault(error.message, error.remedy, origin(error.offset));
    }
  }
  throw fault;
}

/** A tree with the offsets of the real text. Given that `text`, masked values are taken from it. */
function restored(node: Tree, origin: (offset: number) => number, text: string | undefined): Tree {
  const span = { start: origin(node.start), end: origin(node.end) };
  const restore = (child: Tree): Tree => restored(child, origin, text);
  if (node.kind === 'list') return { ...node, ...span, items: node.items.map(restore) };
  if (node.kind === 'map') {
    const fields = node.fields.map(({ key, start, value }) => ({
      key,
      start: origin(start),
      value: restore(value),
    }));
    return { ...node, ...span, fields };
  }
  const isMasked = text !== undefined && textOf(node).startsWith('_');
  return {
    ...node,
    ...span,
    value: isMasked ? text.slice(span.start, span.end).replace(/\s+/g, ' ') : node.value,
  };
}
