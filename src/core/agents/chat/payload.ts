import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { orNothing } from '../../error';

// On Windows, Cursor saves a hook's input as UTF-8, and has PowerShell read it in the system's code page and pipe it
// on. Read as CP932, bytes are lost for good: a space, a quote, the end of the task. Only the file still has them.

const SAVED = /^cursor-hook-payload-.*\.json$/;
const FRESH_MS = 60_000;
const IDS = ['hook_event_name', 'conversation_id', 'generation_id'];

/** The text of a hook's input, and whether it is known to be damaged. */
export function readPayload(input: Buffer): { source: string; isGarbled: boolean } {
  // PowerShell may put a byte order mark, or its ruins, before it.
  const whole = input.toString(input[0] === 0xff && input[1] === 0xfe ? 'utf16le' : 'utf8');
  const source = whole.slice(Math.max(0, whole.indexOf('{')));
  if (!/[^\0-~]|\?\?/.test(source) || fieldOf(source, 'conversation_id') === undefined)
    return { source, isGarbled: false };
  const original = findOriginal(source);
  return { source: original ?? source, isGarbled: original === undefined && looksMisread(source) };
}

/** The start of a field's text. It can be read even where the whole is no longer JSON. */
export const fieldOf = (source: string, name: string): string | undefined =>
  new RegExp(`"${name}"\\s*:\\s*"([^"]*)`).exec(source)?.[1];

/** The newest fresh file for the same event of the same turn. Any may be gone: Cursor deletes each when its hook ends. */
function findOriginal(source: string): string | undefined {
  const files = orNothing(() => fs.readdirSync(os.tmpdir())) ?? [];
  return files
    .filter((name) => SAVED.test(name))
    .map((name) => path.join(os.tmpdir(), name))
    .flatMap((file) => orNothing(() => ({ file, savedAt: fs.statSync(file).mtimeMs })) ?? [])
    .filter(({ savedAt }) => Date.now() - savedAt < FRESH_MS)
    .sort((a, b) => b.savedAt - a.savedAt)
    .flatMap(({ file }) => orNothing(() => new TextDecoder().decode(fs.readFileSync(file))) ?? [])
    .find((text) => IDS.every((id) => fieldOf(text, id) === fieldOf(source, id)));
}

/** Read as CP932, the first two bytes of a Japanese character in UTF-8 make one of a few hundred rare kanji. */
function looksMisread(source: string): boolean {
  const pairs = Array.from({ length: 8 * 64 }, (_, index) => [0xe2 + (index >> 6), 0x80 + (index % 64)]);
  const rare = new TextDecoder('shift_jis').decode(Uint8Array.from(pairs.flat()));
  const starts = source.match(/(?<=[\0-~])[^\0-~]/g) ?? [];
  return starts.filter((character) => rare.includes(character)).length * 2 > starts.length;
}
