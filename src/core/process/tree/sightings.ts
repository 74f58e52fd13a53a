import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { orNothing } from '../../error';
import { listFolder } from '../files';
import type { Founder } from './family';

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

/** It matters only after a crash, and must not cause one. */
export function saveSighting(file: string, sighting: Sighting): void {
  orNothing(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(sighting));
  });
}

/** The trees of a run that were never ended. The crash may have cut a file short. */
export function loadSightings(runTag: string): (Sighting & { file: string })[] {
  return listFolder(path.join(os.tmpdir(), FOLDER))
    .filter((file) => file.startsWith(prefixOf(runTag)))
    .flatMap(
      (file) => orNothing(() => ({ ...(JSON.parse(fs.readFileSync(file, 'utf8')) as Sighting), file })) ?? [],
    );
}
