import fs from 'node:fs';
import { TextDecoder } from 'node:util';
import { detectEncoding } from '../text/encoding';

export interface Match {
  line: number;
  column: number;
  /** The line, or the part of a long one that holds the match. */
  text: string;
}

const BLOCK_BYTES = 1 << 20;
const CONTEXT = 100;
let block: Buffer | undefined;

/** Finds literal text in a file of any size and any ordinary encoding. A binary file has none. */
export function* search(file: string, needle: string): Generator<Match> {
  let text = '';
  let line = 1;
  let columnOffset = 0;
  const advance = (length: number): void => {
    let lineStart = -columnOffset;
    for (let at = text.indexOf('\n'); at >= 0 && at < length; at = text.indexOf('\n', at + 1)) {
      line++;
      lineStart = at + 1;
    }
    columnOffset = length - lineStart;
    text = text.slice(length);
  };
  for (const piece of pieces(file)) {
    text = (text + piece).replaceAll('\r\n', '\n');
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle)) {
      const before = text.slice(Math.max(0, at - CONTEXT), at).replace(/^[^]*\n/, '');
      advance(at);
      const [after = ''] = text.slice(0, needle.length + CONTEXT).split('\n');
      yield { line, column: columnOffset + 1, text: before + after };
      advance(needle.length);
    }
    advance(Math.max(0, text.length - needle.length));
  }
}

function* pieces(file: string): Generator<string> {
  block ??= Buffer.allocUnsafe(BLOCK_BYTES);
  const fd = fs.openSync(file, 'r');
  try {
    let bytes = block.subarray(0, fs.readSync(fd, block));
    const encoding = encodingOf(bytes);
    if (!encoding) return;
    const decoder = new TextDecoder(encoding);
    for (; bytes.length > 0; bytes = block.subarray(0, fs.readSync(fd, block))) {
      yield decoder.decode(bytes, { stream: true });
    }
  } finally {
    fs.closeSync(fd);
  }
}

/** The label of the encoding of a file that begins with `start`. A binary file has none. */
function encodingOf(start: Buffer): string | undefined {
  // No character goes on with a byte below 0x40, so none is cut there.
  const whole =
    start.length < BLOCK_BYTES ? start : start.subarray(0, start.findLastIndex((byte) => byte < 0x40) + 1);
  const { name, label } = detectEncoding(whole).encoding;
  if (!name.startsWith('UTF') && start.includes(0)) return undefined;
  // A plan may not be in EUC-JP, but old source often is.
  return label ?? 'euc-jp';
}
