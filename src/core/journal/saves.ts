import { createHash } from 'node:crypto';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findRepository, keyOf, type Project, projectAt, realPath } from '../git/project';
import { listFolder, readIfPresent, removePath } from '../process/files';
import { retrieve, store } from './stored';

// A file shows no sign of who wrote it. So the editor notes what it saves, and the guard leaves that to the user.

/** A file's latest saves, between which nobody else wrote it. */
export interface Saves {
  /** Absolute. */
  file: string;
  /** The digests of what stood there first, and of what was saved. */
  before: string;
  saved: string[];
  at: number;
  /** The editor is about to write it. */
  isUnderWay?: true;
}

const VERSIONS_KEPT = 50;
/** A save that fails never reports its end. */
const SAVE_LIMIT_MS = 3000;
/** A turn's snapshot is no older than this when the turn begins. */
const SNAPSHOT_AGE_MS = 60_000;

export const digestOf = (bytes: Buffer | undefined): string =>
  bytes ? createHash('sha1').update(bytes).digest('hex') : '';

const folderOf = ({ treeStore }: Project): string => path.join(treeStore, 'saves');

/** Call it before the editor writes a file of the working tree around `root`, and what it returns afterwards. */
export function beginSave(root: string, savedFile: string): (() => void) | undefined {
  const [repository, file] = [findRepository(root), realPath(savedFile)];
  if (!repository || !file.startsWith(repository.top + path.sep)) return undefined;
  const record = path.join(folderOf(projectAt(repository, root)), `${keyOf(file)}.json`);
  const [earlier, found] = [retrieve(record) as Saves | undefined, digestOf(readIfPresent(file))];
  const { before, saved } = earlier?.saved.at(-1) === found ? earlier : { before: found, saved: [] };
  store(record, { file, before, saved, at: Date.now(), isUnderWay: true } satisfies Saves);
  return () => {
    const all = [...saved, digestOf(readIfPresent(file))].slice(-VERSIONS_KEPT);
    store(record, { file, before, saved: all, at: Date.now() } satisfies Saves);
  };
}

/** The saves that bear on a turn which began at `since`, once none is under way. */
export async function settledSaves(project: Project, since = 0): Promise<Saves[]> {
  for (;;) {
    const all = listFolder(folderOf(project))
      .filter((name) => name.endsWith('.json'))
      .flatMap((record) => {
        const saves = retrieve(record) as Saves | undefined;
        if (saves && saves.at > since - SNAPSHOT_AGE_MS) return [saves];
        removePath(record);
        return [];
      });
    if (!all.some(({ isUnderWay, at }) => isUnderWay && Math.abs(Date.now() - at) < SAVE_LIMIT_MS))
      return all;
    await setTimeout(20);
  }
}
