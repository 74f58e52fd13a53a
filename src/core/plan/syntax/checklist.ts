import type { Span } from '../../text/source';

/** A top-level box of a Markdown checklist, with the lines under it. */
export interface Box extends Span {
  /** The offset of the character between the brackets. */
  mark: number;
  indent: number;
  text: string;
  /** The indented boxes. */
  criteria: string[];
  /** The other indented lines. */
  details: string[];
}

const BOX = /^([ \t\u3000\u00a0]*(?:[-*+]|\d{1,9}[.)])\s*\[)([ xX\-~/\u3000\u00a0✓✔ｘ]?)\](?![([])\s*(.*)$/s;
const FENCE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}(?!.*`)|~{3,})(.*)$/s;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;

/** The boxes of a Markdown text, and its other lines. Boxes in code and in comments are only text. */
export function scanChecklist(text: string): { boxes: Box[]; prose: string[] } {
  const boxes: Box[] = [];
  const prose: string[] = [];
  const isHidden = hiddenLines();
  let current: Box | undefined;
  let inList = false;
  let afterBlank = true;

  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+|(?<=\n|\r(?!\n))(?=[\r\n])/g)) {
    if (line.trim() === '') {
      afterBlank = true;
      continue;
    }
    const indent = indentOf(line);
    // Indented code begins after a blank line, outside any list.
    const isCode: boolean =
      indent >= 4 && !inList && afterBlank && prose.length > 0 && !prose.at(-1)?.startsWith('#');
    const box: RegExpExecArray | null = isCode || isHidden(line) ? null : BOX.exec(line);
    const end = start + line.length;
    afterBlank = isCode;
    if (!isCode && (LIST_ITEM.test(line) || box || indent === 0))
      inList = box !== null || LIST_ITEM.test(line);

    if (current && indent >= current.indent + (box ? 2 : 1)) {
      if (box) current.criteria.push(box[3] ?? '');
      else current.details.push(line.trim());
      current.end = end;
    } else if (box?.[3]) {
      current = {
        start,
        end,
        mark: start + (box[1]?.length ?? 0),
        indent,
        text: box[3],
        criteria: [],
        details: [],
      };
      boxes.push(current);
    } else {
      current = undefined;
      prose.push(line.trim());
    }
  }
  return { boxes, prose };
}

function indentOf(line: string): number {
  return (/^\s*/.exec(line)?.[0] ?? '').replaceAll('\t', '    ').replaceAll('\u3000', '  ').length;
}

/** Fed one line after the other, tells which are inside a code fence or an HTML comment. */
function hiddenLines(): (line: string) => boolean {
  let fence: string | undefined;
  let inComment = false;
  return (line) => {
    if (inComment || (!fence && line.trimStart().startsWith('<!--'))) {
      inComment = !line.includes('-->');
      return true;
    }
    const [, run, rest] = FENCE.exec(line) ?? [];
    if (!fence) {
      fence = run;
      return fence !== undefined;
    }
    if (run?.startsWith(fence) && !rest?.trim()) fence = undefined;
    return true;
  };
}
