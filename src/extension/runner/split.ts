import { t } from '@vscode/l10n';
import { RalphError } from '../../core/api';

/** Opening quotes and what closes them. Input methods and word processors type the curly ones. */
const QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”', '”': '”', '‘': '’', '＂': '＂' };

/**
 * Splits a typed line into words. It is no shell: a quote opens only at the start of a word or after an
 * option's `=`, so "don't" is a word, and a backslash escapes only a quote, so Windows paths stay whole.
 */
export function splitLine(line: string): string[] {
  const words: string[] = [];
  let rest = line.trimStart();
  while (rest) {
    const head = /^(?:--[a-z-]+=)?/.exec(rest)?.[0] ?? '';
    const close = QUOTES[rest.charAt(head.length)];
    const word = new RegExp(close ? `^.((?:\\\\${close}|.)*?)(?:${close})(?=\\s|$)` : '^(\\S*)', 's');
    const match = word.exec(rest.slice(head.length));
    if (!match) {
      throw new RalphError(
        'usage',
        t`A quotation is not closed.`,
        t`End it with ${close ?? ''} and a space.`,
      );
    }
    const [whole, text = ''] = match;
    words.push(head + (close ? text.replaceAll(`\\${close}`, close) : text));
    rest = rest.slice(head.length + whole.length).trimStart();
  }
  return words;
}
