import type * as Lezer from '@lezer/markdown';
import type { Span } from '../../text/source';

export interface Block extends Span {
  /** An item is its bullet alone, and what it holds follows as blocks. Unclosed code runs to the end of the text. */
  kind: 'item' | 'heading' | 'code' | 'unclosed' | 'text';
}

const KINDS: Record<string, Block['kind']> = {
  ListMark: 'item',
  FencedCode: 'code',
  CodeBlock: 'unclosed',
  HorizontalRule: 'text',
  Paragraph: 'text',
};

const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;

type Parse = (context: Lezer.BlockContext, line: Lezer.Line) => boolean;

/** Makes a block of the lines up to the first that `isLast` accepts, however they are indented. */
function take(
  context: Lezer.BlockContext,
  line: Lezer.Line,
  isLast: () => boolean,
  name = () => 'Paragraph',
): true {
  const start = context.lineStart + line.pos;
  let end: number;
  do end = context.lineStart + line.text.length;
  while (!isLast() && context.nextLine());
  context.nextLine();
  context.addElement(context.elt(name(), start, end));
  return true;
}

/** With `nesting`, a sample of Markdown may hold fences as long as its own, as models write them. */
const fencedCode =
  (nesting: boolean): Parse =>
  (context, line) => {
    let previous = line.text.slice(line.pos).trim();
    const fence = FENCE.exec(previous)?.[0];
    if (!fence) return false;
    const first = context.lineStart;
    const isSample = nesting && /^\W*(?:md|markdown)$/i.test(previous);
    let depth = 1;
    const isLast = (): boolean => {
      const text = line.text.trim();
      const run = FENCE.exec(text)?.[0];
      if (context.lineStart > first && run?.startsWith(fence)) {
        const looksOpening = depth === 1 && /(?:^|:\**)$/.test(previous) && context.peekLine().trim() !== '';
        if (isSample && (run !== text || looksOpening)) depth++;
        else if (run === text) depth--;
      }
      previous = text;
      return depth === 0;
    };
    return take(context, line, isLast, () => (depth === 0 ? 'FencedCode' : 'CodeBlock'));
  };

const comment: Parse = (context, line) =>
  line.text.startsWith('<!--', line.pos) && take(context, line, () => line.text.includes('-->'));

const textLine: Parse = (context, line) => take(context, line, () => true);

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is slow to load, and many plans are JSON.
const library = (): typeof Lezer => require('@lezer/markdown') as typeof Lezer;

/**
 * CommonMark as plans bend it: indentation makes no code and ends no fence, and a paragraph is one line, so that an
 * item counts wherever it stands.
 */
const dialect = (nesting: boolean): Lezer.MarkdownParser =>
  library().parser.configure({
    remove: ['IndentedCode', 'FencedCode', 'HTMLBlock', 'Blockquote'],
    parseBlock: [
      { name: 'Fence', parse: fencedCode(nesting) },
      { name: 'Comment', parse: comment },
      { name: 'Line', parse: textLine },
    ],
  });

/** What the parser trips over and people do not see, such as `-[ ]`. Offsets stay the same. */
const tidy = (text: string): string =>
  text
    .replace(/\r(?!\n)/g, '\n')
    .replace(/[\r\u00a0\u3000]/g, ' ')
    .replace(/^([ \t]*(?:[-*+]|\d{1,9}[.)]))\[/gm, '$1 ');

/** The innermost blocks of a Markdown text, in order. Fences nest unless that leaves one open. */
export function parseBlocks(text: string, nesting = true): Block[] {
  const blocks: Block[] = [];
  const cursor = dialect(nesting).parse(tidy(text)).cursor();
  do {
    const kind = cursor.name.startsWith('ATXHeading') ? 'heading' : KINDS[cursor.name];
    if (kind)
      blocks.push({ kind, start: cursor.from, end: cursor.to - Number(text[cursor.to - 1] === '\r') });
  } while (cursor.next());
  return nesting && blocks.at(-1)?.kind === 'unclosed' ? parseBlocks(text, false) : blocks;
}
