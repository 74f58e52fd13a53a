import { endOfLine, lineBefore, type Span } from '../../text/source';
import { parseBlocks } from './blocks';

/** Its span is its line. */
export interface Heading extends Span {
  level: number;
  text: string;
  parent: Heading | undefined;
}

/** A checkbox. Its span runs from the start of its line to the end of all that is indented under it. */
export interface Box extends Span {
  /** What stands between the brackets. */
  mark: Span;
  ticked: boolean;
  /** The rest of its line. */
  text: string;
  lineEnd: number;
  indent: number;
  parent: Box | undefined;
  children: Box[];
  heading: Heading | undefined;
}

/** The structure of a Markdown plan. What stands in code or in a comment is only text. */
export interface Outline {
  text: string;
  headings: Heading[];
  /** Nested ones too, in file order. */
  boxes: Box[];
  code: Span[];
  /** The lines that begin with text. */
  lines: Span[];
  /** Where a fence begins that is never closed. */
  unclosed?: number;
}

const BOX = /^(\s*(?:[-*+]|\d{1,9}[.)])\s*\[)([ xX\-~/\u3000\u00a0✓✔✅ｘ]?)\](?![([])\s*(.*)$/s;

export function outlineOf(text: string): Outline {
  const outline: Outline = { text, headings: [], boxes: [], code: [], lines: [] };
  /** The innermost box that the next line may belong to. */
  let open: Box | undefined;
  let last = { kind: 'heading', end: 0 };
  let inList = false;
  const closeWhile = (isOver: (box: Box) => boolean): void => {
    for (; open && isOver(open); open = open.parent) open.end = last.end;
  };

  for (const { kind, ...block } of text ? parseBlocks(text) : []) {
    if (kind === 'code') outline.code.push(block);
    if (kind === 'unclosed') outline.unclosed = block.start;
    if (block.start < last.end) {
      last.end = Math.max(last.end, block.end);
      continue;
    }
    const lead = lineBefore(text, block.start);
    const [start, end] = [block.start - lead.length, endOfLine(text, block.end)];
    const indent = lead.replaceAll('\t', '    ').replaceAll('\u3000', '  ').length;
    const isAdjacent = /^\r?\n?$/.test(text.slice(last.end, start));
    // Indented code begins after a blank line, outside any list.
    const isCode: boolean =
      indent >= 4 && !inList && last.kind !== 'heading' && (!isAdjacent || last.kind === 'indented');
    const line = text.slice(start, end);
    const box = kind === 'item' && !isCode ? BOX.exec(line) : null;
    const continues = kind === 'text' && isAdjacent && /^\s*[^-*_<\s]/.test(line);
    if (!continues) closeWhile((each) => indent < each.indent + (box ? 2 : 1));

    if (kind === 'text') outline.lines.push({ start, end });
    const heading = outline.headings.at(-1);
    if (box && (box[3] || open)) {
      const [, before = '', mark = '', rest = ''] = box;
      const at = start + before.length;
      const span = { start, end, lineEnd: end, mark: { start: at, end: at + mark.length } };
      const parent = open;
      open = { ...span, ticked: /[xX✓✔✅ｘ]/.test(mark), text: rest, indent, parent, children: [], heading };
      parent?.children.push(open);
      outline.boxes.push(open);
    } else if (!open && kind === 'heading' && !isCode) {
      outline.headings.push(headingAt({ start, end }, line.trim(), heading));
    }

    if (!isCode && (kind === 'item' || (indent === 0 && !open))) inList = kind === 'item';
    last = { kind: isCode ? 'indented' : kind, end };
  }
  closeWhile(() => true);
  return outline;
}

function headingAt(span: Span, line: string, previous: Heading | undefined): Heading {
  const level = line.search(/[^#]|$/);
  let parent = previous;
  while (parent && parent.level >= level) parent = parent.parent;
  return { ...span, level, text: line.slice(level).replace(/ #+$/, '').trim(), parent };
}

/** The boxes nested in a box, at any depth. */
export const nestedIn = (box: Box): Box[] => box.children.flatMap((child) => [child, ...nestedIn(child)]);

export const outermostOf = (box: Box): Box => (box.parent ? outermostOf(box.parent) : box);

/** The headings that something stands under, the outermost first. */
export const chainOf = (heading: Heading | undefined): Heading[] =>
  heading ? [...chainOf(heading.parent), heading] : [];

/** The text of `span` without the `holes`, which are in order. */
export function textAround(text: string, span: Span, holes: readonly Span[] = []): string {
  const parts: string[] = [];
  let at = span.start;
  for (const { start, end } of holes) {
    parts.push(text.slice(at, Math.max(at, start)));
    at = Math.max(at, end);
  }
  return [...parts, text.slice(at, span.end)]
    .map((part) =>
      part
        .replace(/\r\n?/g, '\n')
        .replace(/^\s*\n/, '')
        .trimEnd(),
    )
    .filter(Boolean)
    .join('\n');
}
