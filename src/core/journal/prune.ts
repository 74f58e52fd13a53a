import fs from 'node:fs';
import path from 'node:path';
import { deleteRefs } from '../git/kept';
import { keyOf, type Repository } from '../git/project';
import { timeStamp } from '../process/clock';
import { listFolder, removePath } from '../process/files';
import { latestRuns, runsFolder } from './locate';

const RUNS_KEPT = 20;
const DAYS_KEPT = 30;

/** Where a run keeps its snapshots. */
export const runRefs = (run: string): string => `refs/ralph/${run}/`;

/** Where parked work is kept. It belongs to no run, so it is never pruned. */
const PARKED_REFS = 'refs/ralph/parked/';

/** Removes the logs and refs of each run that is both older than 30 days and not among the latest 20. */
export async function pruneRuns(repository: Repository): Promise<void> {
  const current = new Set(latestRuns(repository).map((run) => run.dir));
  for (const dir of listFolder(runsFolder(repository)).slice(0, -RUNS_KEPT)) {
    const touched = fs.statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (current.has(dir) || Date.now() - touched < DAYS_KEPT * 86_400_000) continue;
    await deleteRefs(repository, runRefs(path.basename(dir)));
    removePath(dir);
  }
}

/** An id may hold anything, so only its plain letters go into the name. */
export function parkedRef(id: string, tree: string): string {
  const name = id
    .slice(0, 200)
    .replace(/[^\w-]+/g, '-')
    .replace(/^-+|-+$/g, '')
    .slice(0, 40);
  return `${PARKED_REFS}${name || 'story'}-${timeStamp()}-${keyOf(id + tree).slice(0, 6)}`;
}
