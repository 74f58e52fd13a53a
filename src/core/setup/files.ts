import fs from 'node:fs';
import { readIfPresent, replaceFile } from '../process/files';
import { editText } from '../text/decode';

/** Edits a file as text, in its encoding and with its line ends. One that is missing starts as `blank`. */
export function editFile(file: string, edit: (text: string) => string, blank = ''): void {
  replaceFile(file, editText(readIfPresent(file) ?? Buffer.from(blank), edit));
}

/** Writes those of `files` that are missing, by their absolute paths. */
export function writeMissing(files: Record<string, Buffer | string>): { written: string[]; kept: string[] } {
  // A link is the user's too, even one that leads nowhere.
  const kept = Object.keys(files).filter((file) => fs.lstatSync(file, { throwIfNoEntry: false }));
  const missing = Object.entries(files).filter(([file]) => !kept.includes(file));
  for (const [file, content] of missing) replaceFile(file, content);
  return { written: missing.map(([file]) => file), kept };
}
