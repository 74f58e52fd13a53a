import { detectEncoding } from './encoding';
import { groupBy } from './group';

/** A user's text file, however it was saved. What cannot be decoded becomes U+FFFD. */
export function decodeText(bytes: Buffer): string {
  const { encoding, bom } = detectEncoding(bytes);
  return encoding.decode(bytes.subarray(bom));
}

/** The line end that `text` uses. */
export function lineEnd(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Text in UTF-8 with a byte order mark, without which editors would go on guessing a legacy encoding. */
export function markedUtf8(text: string): Buffer {
  return Buffer.from(`\ufeff${text}`);
}

/** Adds `text` on a new line, in the file's encoding and with its line ends. */
export function appendText(existing: Buffer | undefined, text: string): Buffer {
  if (!existing) return Buffer.from(text);
  return editText(existing, (old) => (old === '' || old.endsWith('\n') ? old + text : `${old}\n${text}`));
}

/**
 * Edits a file as text with `\n` line ends. Lines that stay keep their bytes, and new ones follow the file.
 * If a legacy encoding cannot hold the new text, the whole file becomes UTF-8.
 */
export function editText(existing: Buffer, edit: (text: string) => string): Buffer {
  const { encoding, bom } = detectEncoding(existing);
  const body = existing.subarray(bom);
  const text = encoding.decode(body);
  const oldLines = linesOf(text);
  const oldBytes =
    encoding.name === 'UTF-16'
      ? oldLines.map((line) => encoding.encode(line))
      : linesOf(body.toString('latin1')).map((line) => Buffer.from(line, 'latin1'));

  const kept = groupBy([...oldLines.keys()].reverse(), (index) => withLf(oldLines[index] ?? ''));
  const end = lineEnd(text);
  const edited = withLf(edit(withLf(text)));
  const lines = linesOf(edited).map(
    (line) => oldBytes[kept.get(line)?.pop() ?? -1] ?? encoding.encode(line.replace('\n', end)),
  );
  return lines.every((line) => line !== undefined)
    ? Buffer.concat([existing.subarray(0, bom), ...lines])
    : markedUtf8(edited.replaceAll('\n', end));
}

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
const withLf = (text: string): string => text.replace(/\r\n?/g, '\n');
