import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Founder } from './family';
import { listFolder } from '../files';

/** What was last seen of a process tree. Where a tag cannot be read from a process, this outlives a crash instead. */
export interface Sighting {
  founder: Founder;
  since: number;
  /** Pid and start of each member. */
  known: [number, number][];
}

const FOLDER = 'ralph-processes';

const prefixOf = (runTag: string): string =>
  path.join(os.tmpdir(), FOLDER, `${createHash('sha1').update(runTag).digest('hex')}-`);

export const sightingFile = (runTag: string, treeTag: string): string => `${prefixOf(runTag)}${treeTag}.json`;

export function saveSighting(file: string, sighting: Sighting): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(sighting));
  } catch {
    // It matters only after a crash, and must not cause one.
  }
}

/** The trees of a run that were never ended, by file. */
export function loadSightings(runTag: string): [string, Sighting][] {
  const files = listFolder(path.join(os.tmpdir(), FOLDER)).filter((file) =>
    file.startsWith(prefixOf(runTag)),
  );
  return files.flatMap((file): [string, Sighting][] => {
    try {
      return [[file, JSON.parse(fs.readFileSync(file, 'utf8')) as Sighting]];
    } catch {
      return []; // The crash cut it short.
    }
  });
}
