import { isUtf8 } from 'node:buffer';

/**
 * How to read a file so that its ASCII syntax shows and writing it back loses nothing. Legacy encodings
 * such as CP932 are read byte for byte.
 */
function encodingOf(bytes: Buffer): 'utf8' | 'utf16le' | 'utf16be' | 'latin1' {
  const mark = bytes.length >= 2 && bytes.length % 2 === 0 ? bytes.readUInt16BE(0) : 0;
  if (mark === 0xfffe) return 'utf16le';
  if (mark === 0xfeff) return 'utf16be';
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}

/** A file's text without its byte order mark, or '' if there is no file. */
export function sourceText(bytes: Buffer | undefined): string {
  if (!bytes) return '';
  const encoding = encodingOf(bytes);
  const text =
    encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
  return text.replace(/^\uFEFF/, '');
}

/** `text`, saved the way that `model` was. */
export function savedLike(model: Buffer, text: string): Buffer {
  const encoding = encodingOf(model);
  if (encoding === 'utf16be') return Buffer.from(`\uFEFF${text}`, 'utf16le').swap16();
  const mark = model.toString(encoding, 0, 4).startsWith('\uFEFF') ? '\uFEFF' : '';
  return Buffer.from(mark + text, encoding);
}
