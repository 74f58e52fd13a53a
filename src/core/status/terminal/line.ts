import stringWidth from 'string-width';
import { plain } from '../../text/plain';

/** Scripts look for this line, so it is never translated, and no quoted text may contain it. */
export const ALL_COMPLETE = 'ALL STORIES ARE COMPLETE';

const TONES = { bold: '1', dim: '2', bad: '31', good: '32', warning: '33', accent: '36' };
export type Tone = keyof typeof TONES;

/** Text that may come from anyone, with or without a tone. */
export type Span = string | [Tone, string];
export type Line = Span[];

const textOf = (span: Span): string => (typeof span === 'string' ? span : span[1]);

/** Someone else's text, unable to steer the terminal or to pass for the loop's last word. */
export const harmless = (text: string): string =>
  plain(text).replaceAll(ALL_COMPLETE, ALL_COMPLETE.toLowerCase());

const flat = (text: string): string => harmless(plain(text).replace(/[\t\n\u2028\u2029]/g, ' '));

/** The only way from lines to terminal text. Each line ends in a newline. */
export function draw(lines: Line[], color: boolean): string {
  const paint = (span: Span): string =>
    color && typeof span !== 'string' ? `\x1b[${TONES[span[0]]}m${flat(span[1])}\x1b[0m` : flat(textOf(span));
  return lines.map((line) => `${line.map(paint).join('').trimEnd()}\n`).join('');
}

/** Node takes quadratic time to find where characters end, and no screen is wider than this. */
const LONGEST_MEASURED = 4000;

export const widthOf = (text: string): number => stringWidth(flat(text).slice(0, LONGEST_MEASURED));

/** `text` cut to at most `width` columns, between whole characters. */
export function clip(text: string, width: number): string {
  if (text.length <= LONGEST_MEASURED && widthOf(text) <= width) return text;
  let kept = '';
  let used = 1;
  for (const { segment } of new Intl.Segmenter().segment(flat(text).slice(0, LONGEST_MEASURED))) {
    used += stringWidth(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Lays rows out in columns that line up, wide characters included. A column that is empty takes no room. */
export function columns(rows: Span[][]): Line[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, widthOf(textOf(cell)))));
  }
  return rows.map((row) =>
    row.flatMap((cell, index) => {
      const width = widths[index] ?? 0;
      return width === 0 ? [] : [cell, ' '.repeat(width - widthOf(textOf(cell)) + 2)];
    }),
  );
}

export const indent = (lines: Line[]): Line[] => lines.map((line) => ['  ', ...line]);

const QUOTE_WIDTH = 400;

/** Sets text of any length off as a quotation of at most `limit` lines. */
export function quote(text: string, limit: number): Line[] {
  const lines = plain(text)
    .split('\n')
    .filter((line) => line.trim());
  const shown = lines.length > limit ? [...lines.slice(0, limit), '…'] : lines;
  return shown.map((line) => [['dim', '│ '], clip(line, QUOTE_WIDTH)]);
}
