import { maskSecrets } from '../process/secrets';
import { headBytes, plain, tailBytes } from '../text/plain';

export const PROMPT_BYTES = 24_000;

/** A part of a prompt that may be shortened. */
export interface Section {
  heading: string;
  text: string | undefined;
  /** Its share of the room when there is not enough for all. */
  weight: number;
  /** The end to keep. The default is the start. */
  keep?: 'end';
  /** Where the whole of it can be read, which is said if it is cut. */
  source?: string;
}

type Part = Omit<Section, 'heading'> & { text: string };

const size = (text: string): number => Buffer.byteLength(text);

function shorten({ text, keep, source }: Part, bytes: number): string {
  if (size(text) <= bytes) return text;
  const cut = source ? `[… cut to fit: read all of it in ${source}]` : '[… cut to fit]';
  const room = Math.max(0, bytes - size(cut) - 1);
  return keep === 'end' ? `${cut}\n${tailBytes(text, room)}` : `${headBytes(text, room)}\n${cut}`;
}

/** Shortens the texts of `parts` to `room` bytes in all. What one does not need goes to the others. */
export function shareOut(parts: Part[], room: number): void {
  let weights = parts.reduce((sum, { weight }) => sum + weight, 0);
  for (const part of parts.toSorted((a, b) => size(a.text) / a.weight - size(b.text) / b.weight)) {
    part.text = shorten(part, Math.floor((room * part.weight) / weights));
    room -= size(part.text);
    weights -= part.weight;
  }
}

/** `fixed` and then the sections that have text, in `bytes` of UTF-8. */
export function fit(fixed: string, sections: Section[], bytes = PROMPT_BYTES): string {
  // Secrets are masked first, as half of one would no longer be recognised.
  const parts = sections
    .map((section) => ({ ...section, text: maskSecrets(plain(section.text ?? '')).trim() }))
    .filter(({ text }) => text !== '');
  const render = (heading: string, text: string): string => `\n## ${heading}\n\n${text}\n`;
  shareOut(parts, bytes - size(fixed + parts.map(({ heading }) => render(heading, '')).join('')));
  return fixed + parts.map(({ heading, text }) => render(heading, text)).join('');
}

export const bullets = (items: string[]): string =>
  items.map((item) => `- ${item.trim().replaceAll('\n', '\n  ')}`).join('\n');

/** So that a heading in it is not taken for the prompt's, and a tag in it says nothing if the agent prints its prompt. */
export const quoted = (text: string): string => text.trim() && plain(text).trim().replace(/^/gm, '> ');
