import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';

let cp932: TextDecoder | undefined;

/** Decodes whole lines. Tools on Japanese Windows print CP932, often between lines of UTF-8 from others. */
export function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[^\r\n]+/g, (line) => decodeLine(Buffer.from(line, 'latin1')));
}

function decodeLine(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const asUtf8 = bytes.toString();
  const asCp932 = (cp932 ??= new TextDecoder('shift_jis')).decode(bytes);
  return damage(asCp932) < damage(asUtf8) && !isCutShort(bytes) ? asCp932 : asUtf8;
}

function damage(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\ufffd'); at >= 0; at = text.indexOf('\ufffd', at + 1)) count++;
  return count;
}

/** UTF-8 whose last character is incomplete. Read as CP932, all of it would turn to nonsense. */
function isCutShort(bytes: Buffer): boolean {
  const whole = withoutLastCharacter(bytes);
  return isUtf8(whole) && whole.toString().length < whole.length;
}

/** For UTF-8 that was cut at its end. */
export function withoutLastCharacter(bytes: Buffer): Buffer {
  let end = bytes.length - 1;
  while (end > bytes.length - 4 && continues(bytes[end])) end--;
  return bytes.subarray(0, Math.max(0, end));
}

/** For UTF-8 that was cut at its start. */
export function fromFirstCharacter(bytes: Buffer): Buffer {
  let start = 0;
  while (start < 3 && continues(bytes[start])) start++;
  return bytes.subarray(start);
}

function continues(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
