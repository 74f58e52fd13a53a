import { decodeLines } from '../../text/encoding';
import type { Secrets } from '../secrets';

export const MAX_LINE_BYTES = 4 << 20;
/** How much of an over-long line's end is kept: an agent's claim may be its last words. It is two chunks of a pipe. */
const END_BYTES = 128 << 10;
const START_BYTES = MAX_LINE_BYTES - END_BYTES;
const LF = 0x0a;
const CR = 0x0d;

/** Turns a stream's chunks into masked text, whole lines at a time, with every line break as `\n`. */
export class LineBuffer {
  /** It grows to its full size only for a line that needs it. */
  private store = Buffer.alloc(0);
  private length = 0;
  private isCut = false;
  private afterCr = false;

  constructor(
    private readonly secrets: Secrets,
    private readonly emit: (text: string) => void,
  ) {}

  push(chunk: Buffer): void {
    const bytes = this.afterCr && chunk[0] === LF ? chunk.subarray(1) : chunk;
    this.afterCr = chunk.at(-1) === CR;
    const end = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
    if (end > 0) {
      this.hold(bytes.subarray(0, end));
      this.flush();
    }
    this.hold(bytes.subarray(end));
  }

  /** Emits what it holds, which at the stream's end is a last line that has no line break. */
  flush(): void {
    if (this.length === 0) return;
    const bytes = this.store.subarray(0, this.length);
    const text = this.isCut ? this.cutText(bytes) : this.secrets.mask(decodeLines(bytes));
    this.length = 0;
    this.isCut = false;
    this.emit(text.replace(/\r\n?/g, '\n'));
  }

  private hold(bytes: Buffer): void {
    const needed = Math.min(this.length + bytes.length, MAX_LINE_BYTES);
    if (needed > this.store.length)
      this.store = Buffer.concat([this.store], Math.min(2 * needed, MAX_LINE_BYTES));
    const copied = bytes.copy(this.store, this.length);
    this.length += copied;
    if (copied === bytes.length) return;
    this.isCut = true;
    const excess = bytes.subarray(copied).subarray(-END_BYTES);
    this.store.copyWithin(START_BYTES, START_BYTES + excess.length);
    excess.copy(this.store, MAX_LINE_BYTES - excess.length);
  }

  private cutText(bytes: Buffer): string {
    const start = this.secrets.mask(bytes.toString('utf8', 0, START_BYTES));
    const end = this.secrets.mask(bytes.toString('utf8', START_BYTES));
    // Half a secret is not recognised, so whatever could be one goes too, with the bytes of a split character.
    const margin = this.secrets.longest + 3;
    return `${start.slice(0, boundary(start, start.length - margin))} … ${end.slice(boundary(end, margin))}`;
  }
}

/** The nearest index that does not split a surrogate pair. */
function boundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index;
}
