import { t } from '@vscode/l10n';
import { type ErrorCode, type Place, RalphError } from '../error';
import { lineEnd, markedUtf8 } from './decode';
import { detectEncoding, type Encoding } from './encoding';

export interface Span {
  start: number;
  end: number;
}

/** Replaces a span with `text`, whose line ends are `\n`. */
export interface Splice extends Span {
  text: string;
}

/** Something wrong at an offset of a text. The reader that knows the file turns it into a `RalphError`. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly remedy: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** A file as text, with the way back from offsets to lines and bytes. */
export class Source {
  private lineStarts?: number[];

  private constructor(
    readonly file: string,
    readonly bytes: Buffer,
    readonly text: string,
    readonly encoding: Encoding,
    private readonly bom: number,
  ) {}

  static of(file: string, bytes: Buffer): Source {
    const { encoding, bom } = detectEncoding(bytes);
    return new Source(file, bytes, encoding.decode(bytes.subarray(bom)), encoding, bom);
  }

  /** Throws rather than let anyone act on garbled text. */
  requireText(): void {
    const offset = this.text.search(this.encoding.name === 'unknown' ? /[\0\ufffd]/ : /\0/);
    if (offset < 0) return;
    throw new Fault(
      t`The file is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252.`,
      t`Save it with the encoding UTF-8.`,
      offset,
    );
  }

  place(offset: number): Required<Place> {
    this.lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { file: this.file, line: low + 1, column: offset - (this.lineStarts[low] ?? 0) + 1 };
  }

  error(code: ErrorCode, fault: Fault): RalphError {
    return new RalphError(code, fault.message, fault.remedy, this.place(fault.offset));
  }

  /** What `read` makes of the text. Its first `Fault` becomes a `RalphError`. */
  read<T>(code: ErrorCode, read: (text: string) => T): T {
    try {
      this.requireText();
      return read(this.text);
    } catch (error) {
      throw error instanceof Fault ? this.error(code, error) : error;
    }
  }

  /** Every byte outside the splices stays, unless a legacy encoding cannot hold the new text. */
  splice(splices: readonly Splice[]): Source {
    const newline = lineEnd(this.text);
    const chunks: (Buffer | undefined)[] = [this.bytes.subarray(0, this.bom)];
    let [text, offset, byte] = ['', 0, this.bom];
    for (const { start, end, text: replacement } of splices.toSorted(
      (a, b) => a.start - b.start || a.end - b.end,
    )) {
      const kept = this.text.slice(offset, start);
      const added = replacement.replace(/(?<!\r)\n/g, newline);
      const keptEnd = byte + this.encoding.measure(kept);
      chunks.push(this.bytes.subarray(byte, keptEnd), this.encoding.encode(added));
      text += kept + added;
      byte = keptEnd + this.encoding.measure(this.text.slice(start, end));
      offset = end;
    }
    chunks.push(this.bytes.subarray(byte));
    text += this.text.slice(offset);
    return chunks.every((chunk) => chunk !== undefined)
      ? new Source(this.file, Buffer.concat(chunks), text, this.encoding, this.bom)
      : Source.of(this.file, markedUtf8(text));
  }
}

/** What stands between the start of its line and `offset`. */
export function lineBefore(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return text.slice(start, offset);
}

/** Where the line that holds `offset` ends, before its line end. */
export function endOfLine(text: string, offset: number): number {
  const length = text.slice(offset).search(/[\r\n]/);
  return length < 0 ? text.length : offset + length;
}

/** Blanks out a code fence around the whole text, as left by pasting from a chat. Offsets stay the same. */
export function withoutFence(text: string): string {
  const [opening] = /^\s*```\w*(?=[ \t]*[\r\n])/.exec(text) ?? [];
  const body = text.trimEnd();
  if (!opening || !/[\r\n]```$/.test(body.slice(-4))) return text;
  return `${opening.replace(/\S/g, ' ')}${body.slice(opening.length, -3)}   ${text.slice(body.length)}`;
}
