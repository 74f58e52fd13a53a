import fs from 'node:fs';
import type { Entry } from './events';
import { journalFile } from './locate';
import { checkVersion, parseJson } from './stored';

/** Reads a run's journal as it grows. */
export class JournalReader {
  private readonly file: string;
  private offset = 0;

  constructor(runDir: string) {
    this.file = journalFile(runDir);
  }

  /** The entries since the last call. A line that a crash tore is left out. */
  read(): Entry[] {
    const size = fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    if (size <= this.offset) return [];
    const bytes = Buffer.alloc(size - this.offset);
    const descriptor = fs.openSync(this.file, 'r');
    try {
      fs.readSync(descriptor, bytes, 0, bytes.length, this.offset);
    } finally {
      fs.closeSync(descriptor);
    }
    const whole = bytes.lastIndexOf('\n') + 1;
    const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1);
    const values = lines.map(parseJson).filter((value) => value !== undefined);
    for (const value of values) if ('version' in value) checkVersion(value.version, this.file);
    this.offset += whole;
    return values.filter((value): value is Entry => 'type' in value);
  }
}
