import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Span } from './source';

/** A word of a line that a person typed. */
export interface TypedWord extends Span {
  /** Without its quotes. It is the same as the span's text if it had none. */
  text: string;
  /** The quote that it lacks, if it opens a quotation that is never closed. It then ends at the next space. */
  unclosed?: string;
}

/** Opening quotes and what closes them. Input methods and word processors type the curly ones. */
const QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”', '”': '”', '‘': '’', '＂': '＂' };

/**
 * Splits a typed line into words. It is no shell: a quote opens only at the start of a word or after an option's
 * `=`, so "don't" is a word. A backslash escapes only a quote, so Windows paths stay whole, and so does `code`.
 */
export function typedWords(line: string): TypedWord[] {
  const words: TypedWord[] = [];
  const next = /(?=\S)([-–—−－ー]{1,2}[a-z][\w-]*=)?(?:`[^`]*`)?\S*/g;
  for (let match; (match = next.exec(line));) {
    const { 0: bare, 1: head = '', index: start } = match;
    const opening = start + head.length;
    const close = QUOTES[line.charAt(opening)];
    const closing = close === undefined ? undefined : closingOf(line, opening, close);
    if (close === undefined || closing === undefined) {
      words.push({ start, end: next.lastIndex, text: bare, unclosed: close });
      continue;
    }
    next.lastIndex = closing + 1;
    const text = head + line.slice(opening + 1, closing).replaceAll(`\\${close}`, close);
    words.push({ start, end: next.lastIndex, text });
  }
  return words;
}

/** A quotation closes at the end of a word. A quote after a backslash does so only if no other does: `"C:\dir\"`. */
function closingOf(line: string, opening: number, close: string): number | undefined {
  let escaped: number | undefined;
  for (let at = line.indexOf(close, opening + 1); at !== -1; at = line.indexOf(close, at + 1)) {
    if (/\S/.test(line.charAt(at + 1))) continue;
    if (line[at - 1] !== '\\') return at;
    escaped = at;
  }
  return escaped;
}

/** The words alone. Refuses a quotation that is not closed. */
export function splitLine(line: string): string[] {
  return typedWords(line).map(({ text, unclosed }) => {
    if (unclosed === undefined) return text;
    throw new RalphError('usage', t`A quotation is not closed.`, t`End it with ${unclosed} and a space.`);
  });
}
