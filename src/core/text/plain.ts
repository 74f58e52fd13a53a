import { stripVTControlCharacters } from 'node:util';

// Controls other than tab and newline, and the marks that reorder text on screen.
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Users' and agents' text without anything that a terminal would obey. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '');
}

/** Plain text on one line, of at most `length` characters. */
export function oneLine(text: string, length = 200): string {
  const characters = Array.from(
    plain(text.slice(0, length * 8))
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** The start of `text` that fits in `bytes` of UTF-8, cut between characters. */
export function headBytes(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes)));
  return text.slice(0, read);
}

/** The end of `text` that fits in `bytes` of UTF-8, cut between characters. */
export function tailBytes(text: string, bytes: number): string {
  const encoded = Buffer.from(text);
  let start = Math.max(0, encoded.length - bytes);
  while (((encoded[start] ?? 0) & 0xc0) === 0x80) start++;
  return encoded.toString('utf8', start);
}
