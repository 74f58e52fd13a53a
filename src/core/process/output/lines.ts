import { decodeLines } from '../../text/encoding';
import { fromFirstCharacter, withoutLastCharacter } from './characters';
import type { Secrets } from '../secrets';

export const MAX_LINE_BYTES = 4 << 20;
/** How much of an over-long line's end is kept: an agent's claim may be its last words. */
const END_BYTES = 64 << 10;
const START_BYTES = MAX_LINE_BYTES - END_BYTES;
const LF = 0x0a;
const CR = 0x0d;

/** Turns a stream's chunks into masked text, whole lines at a time, with every line break as `\n`. */
export class LineBuffer {
  /** The unfinished line. Its pages cost nothing until they are written. */
  private store?: Buffer;
  private length = 0;
  private isCut = false;
  private afterCr = false;

  constructor(
    private readonly secrets: Secrets,
    private readonly emit: (text: string) => void,
  ) {}

  push(chunk: Buffer): void {
    let rest = this.afterCr && chunk[0] === LF ? chunk.subarray(1) : chunk;
    this.afterCr = chunk.at(-1) === CR;
    const first = firstBreak(rest);
    if (first >= 0 && this.length > 0) {
      this.hold(rest.subarray(0, first));
      this.emit(`${this.take()}\n`);
      rest = rest.subarray(first + (rest[first] === CR && rest[first + 1] === LF ? 2 : 1));
    }
    const end = Math.max(rest.lastIndexOf(LF), rest.lastIndexOf(CR)) + 1;
    if (end > 0) this.emit(this.text(rest.subarray(0, end)).replace(/\r\n?/g, '\n'));
    this.hold(rest.subarray(end));
  }

  /** Emits a last line that has no line break. */
  flush(): void {
    if (this.length > 0) this.emit(this.take());
  }

  private hold(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.store ??= Buffer.allocUnsafeSlow(MAX_LINE_BYTES);
    const copied = bytes.copy(this.store, this.length);
    this.length += copied;
    if (copied === bytes.length) return;
    this.isCut = true;
    const excess = bytes.subarray(copied).subarray(-END_BYTES);
    this.store.copyWithin(START_BYTES, START_BYTES + excess.length);
    excess.copy(this.store, MAX_LINE_BYTES - excess.length);
  }

  private take(): string {
    const line = this.store?.subarray(0, this.length) ?? Buffer.alloc(0);
    const text = this.isCut ? this.cutText(line) : this.text(line);
    this.length = 0;
    this.isCut = false;
    return text;
  }

  private cutText(line: Buffer): string {
    const start = this.text(withoutLastCharacter(line.subarray(0, START_BYTES)));
    const end = this.text(fromFirstCharacter(line.subarray(START_BYTES)));
    // Half a secret is not recognised, so whatever could be one goes too.
    const margin = this.secrets.longest;
    const to = start.length - margin;
    return `${start.slice(0, boundary(start, to))} … ${end.slice(boundary(end, margin))}`;
  }

  private text(bytes: Buffer): string {
    return this.secrets.mask(decodeLines(bytes));
  }
}

function firstBreak(bytes: Buffer): number {
  const [lf, cr] = [bytes.indexOf(LF), bytes.indexOf(CR)];
  return lf < 0 || cr < 0 ? Math.max(lf, cr) : Math.min(lf, cr);
}

/** The nearest index that does not split a surrogate pair. */
function boundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index;
}
