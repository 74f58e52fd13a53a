import { isUtf8 } from 'node:buffer';

export interface Encoding {
  name: 'UTF-8' | 'UTF-16' | 'Shift-JIS' | 'Windows-1252' | 'unknown';
  /** For a `TextDecoder`. Unset for an unknown one. */
  label?: string;
  decode(bytes: Buffer): string;
  /** Undefined if the encoding lacks one of the characters. */
  encode(text: string): Buffer | undefined;
  /** How many bytes `prefix`, the start of the decoded text, takes up. */
  measure(prefix: string): number;
}

const UTF8: Encoding = {
  name: 'UTF-8',
  label: 'utf-8',
  decode: (bytes) => bytes.toString(),
  encode: (text) => Buffer.from(text),
  measure: (prefix) => Buffer.byteLength(prefix),
};

const UNKNOWN: Encoding = { ...UTF8, name: 'unknown', label: undefined };

function utf16(label: string, order: (bytes: Buffer) => Buffer): Encoding {
  return {
    name: 'UTF-16',
    label,
    decode: (bytes) => order(bytes.subarray(0, bytes.length & ~1)).toString('utf16le'),
    encode: (text) => order(Buffer.from(text, 'utf16le')),
    measure: (prefix) => prefix.length * 2,
  };
}

const UTF16LE = utf16('utf-16le', (bytes) => bytes);
const UTF16BE = utf16('utf-16be', (bytes) => Buffer.from(bytes).swap16());

/** Node only decodes these, so the way back is a table made by decoding each of `codes`. */
function legacy(name: Encoding['name'], codes: () => number[][]): Encoding {
  // Without `stream`, some releases of Node take Windows-1252 for Latin-1.
  const decode = (bytes: Uint8Array): string => new TextDecoder(name).decode(bytes, { stream: true });
  let table: Map<string, number[]> | undefined;
  const codeOf = (character: string): number[] | undefined => {
    table ??= new Map(codes().map((code) => [decode(Uint8Array.from(code)), code]));
    return character === '\ufffd' ? undefined : table.get(character);
  };
  return {
    name,
    label: name,
    decode,
    encode(text) {
      const encoded = Array.from(text, codeOf);
      return encoded.every((code) => code !== undefined) ? Buffer.from(encoded.flat()) : undefined;
    },
    measure(prefix) {
      let length = 0;
      for (const character of prefix) length += codeOf(character)?.length ?? 1;
      return length;
    },
  };
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);
const singleBytes = (): number[][] => range(0, 0xff).map((byte) => [byte]);

const WINDOWS_1252 = legacy('Windows-1252', singleBytes);
const SHIFT_JIS = legacy('Shift-JIS', () => [
  ...singleBytes(),
  // Where a character has two codes the later entry wins, and the lower code is the usual one.
  ...[...range(0x81, 0x9f), ...range(0xe0, 0xfc)]
    .reverse()
    .flatMap((lead) => range(0x40, 0xfc).map((trail) => [lead, trail])),
]);

/** Undefined unless the bytes are valid. With `mayBeCut`, their last character may be incomplete. */
function strictly(label: string, bytes: Buffer, mayBeCut = false): string | undefined {
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch {
    return undefined;
  }
}

/** Much Western text is valid Shift-JIS too, so it must also have kana or a run of common kanji. */
function isShiftJis(bytes: Buffer, raw: string): boolean {
  const text = strictly('Shift-JIS', bytes);
  if (text === undefined) return false;
  return /[ぁ-ヺ]/.test(text) || /[\x88-\x9f](?:[\x80-\xfc][\x88-\x9f]|.[\x88-\x9f][\x80-\xfc])/.test(raw);
}

/** Western text has accents among ASCII letters; other alphabets, and damaged UTF-8, have runs of high bytes. */
function isWestern(raw: string): boolean {
  return !/[\x80-\xff]{3}|[\xc2\xc3][\x80-\xbf]|[\x81\x8d\x8f\x90\x9d]/.test(raw);
}

/** Without a byte order mark, UTF-16 shows by the zero halves of its ASCII characters. */
function unmarkedUtf16(bytes: Buffer): Encoding | undefined {
  const head = bytes.subarray(0, 4096);
  if (!head.includes(0)) return undefined;
  const zeros = (side: number): number => head.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(even - odd) * 50 < head.length || Math.min(even, odd) * 2 > Math.max(even, odd))
    return undefined;
  return odd > even ? UTF16LE : UTF16BE;
}

/** How a file was saved, and the length of its byte order mark. */
export function detectEncoding(bytes: Buffer): { encoding: Encoding; bom: number } {
  const head = bytes.toString('hex', 0, 4);
  if (head.startsWith('efbbbf')) return { encoding: isUtf8(bytes) ? UTF8 : UNKNOWN, bom: 3 };
  if (head === 'fffe0000') return { encoding: UNKNOWN, bom: 0 }; // UTF-32
  if (head.startsWith('fffe')) return { encoding: UTF16LE, bom: 2 };
  if (head.startsWith('feff')) return { encoding: UTF16BE, bom: 2 };
  const unicode = unmarkedUtf16(bytes) ?? (isUtf8(bytes) ? UTF8 : undefined);
  if (unicode) return { encoding: unicode, bom: 0 };
  const raw = bytes.toString('latin1');
  return { encoding: isShiftJis(bytes, raw) ? SHIFT_JIS : isWestern(raw) ? WINDOWS_1252 : UNKNOWN, bom: 0 };
}

/** A process's output, in whole lines. Tools on Japanese Windows print Shift-JIS, often between others' lines of UTF-8. */
export function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[^\r\n]+/g, (raw) => {
    const line = Buffer.from(raw, 'latin1');
    const isUnicode = isUtf8(line) || strictly('utf-8', line, true) !== undefined;
    return (isUnicode ? undefined : strictly('Shift-JIS', line)) ?? line.toString();
  });
}
