import type { Files } from '../git/change';
import { detectEncoding, type Encoding } from '../text/encoding';

type Codec = Pick<Encoding, 'decode' | 'encode'>;

const BYTE_FOR_BYTE: Codec = {
  decode: (bytes) => bytes.toString('latin1'),
  encode: (text) => Buffer.from(text, 'latin1'),
};

/** How to read a file so that its ASCII syntax shows and writing it back loses nothing, whatever its legacy encoding. */
function codecOf(bytes: Buffer): { codec: Codec; bom: number } {
  const { encoding, bom } = detectEncoding(bytes);
  return { codec: encoding.name.startsWith('UTF') ? encoding : BYTE_FOR_BYTE, bom };
}

/** A file's text without its byte order mark, or '' if there is no file. */
export function sourceText(bytes: Buffer | undefined): string {
  if (!bytes) return '';
  const { codec, bom } = codecOf(bytes);
  return codec.decode(bytes.subarray(bom));
}

export const textIn = async (files: Files, path: string): Promise<string> =>
  sourceText(await files.read(path));

/** `text`, saved the way that `model` was. */
export function savedLike(model: Buffer, text: string): Buffer {
  const { codec, bom } = codecOf(model);
  return Buffer.concat([model.subarray(0, bom), codec.encode(text) ?? Buffer.from(text)]);
}
