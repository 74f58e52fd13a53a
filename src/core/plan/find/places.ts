import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';
import { parseJson } from '../../text/json';
import { textAt } from '../../text/tree';

// A place is a path with `/`. Each name in it may have one `*`, and a final `/` means a folder. A file's name matches in
// any letter case, as it would on Windows and macOS.

function fits(name: string, pattern: string): boolean {
  const [start = '', end] = pattern.toLowerCase().split('*');
  const lower = name.toLowerCase();
  return end === undefined ? lower === start : lower.startsWith(start) && lower.endsWith(end);
}

/** Whether a path ends in that place. */
export function isAt(file: string, place: string): boolean {
  const names = file.split(/[\\/]/).reverse();
  return place
    .split('/')
    .filter(Boolean)
    .reverse()
    .every((pattern, index) => fits(names[index] ?? '/', pattern));
}

/** What is at a place, as absolute paths that are spelled as git knows them. */
export function findAt(folder: string, place: string): string[] {
  const [pattern = '', ...rest] = place.split('/');
  if (pattern === '') return stat(folder)?.isDirectory() ? [folder] : [];
  if (rest.length > 0 && !pattern.includes('*')) return findAt(path.resolve(folder, pattern), rest.join('/'));
  const names = stat(folder)?.isDirectory() ? orNothing(() => fs.readdirSync(folder)) : undefined;
  const found = (names ?? [])
    .filter((name) => fits(name, pattern))
    .sort((a, b) => Number(b === pattern) - Number(a === pattern) || (a < b ? -1 : 1))
    .map((name) => path.resolve(folder, name));
  return rest.length > 0
    ? found.flatMap((each) => findAt(each, rest.join('/')))
    : found.filter((file) => stat(file)?.isFile());
}

export function stat(file: string): fs.Stats | undefined {
  return orNothing(() => fs.statSync(file, { throwIfNoEntry: false }));
}

export function isWithin(folder: string, top: string | undefined): boolean {
  if (top === undefined) return true;
  const relative = path.relative(top, folder);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** A value in another tool's JSON settings. It is '' if the file is missing or broken, as that tool would have it. */
export function settingIn(file: string, ...keys: string[]): string {
  const settings = orNothing(() => parseJson(decodeText(fs.readFileSync(file))));
  return textAt(settings, ...keys);
}
