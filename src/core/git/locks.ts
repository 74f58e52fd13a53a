import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { changedAt, removePath } from '../process/files';
import type { Repository } from './project';

/** Longer than a git command that still lives holds a lock. */
const SETTLE_MS = 2000;

/** Removes the locks of a git that was killed: those made between the two times, which nobody lets go. */
export async function clearStaleLocks(
  { gitDir, commonDir }: Repository,
  { branch, since, until }: { branch?: string; since: number; until: number },
): Promise<void> {
  const files = [path.join(gitDir, 'index.lock'), path.join(gitDir, 'HEAD.lock')];
  files.push(...new Set([gitDir, commonDir].map((dir) => path.join(dir, 'reftable', 'tables.list.lock'))));
  if (branch !== undefined) files.push(path.join(commonDir, 'refs', 'heads', `${branch}.lock`));
  const isStale = (file: string): boolean => {
    const made = changedAt(file);
    // File times are coarser than the clock.
    return made !== undefined && made >= since - 2000 && made <= until;
  };
  if (!files.some(isStale)) return;
  await setTimeout(SETTLE_MS);
  for (const file of files.filter(isStale)) removePath(file);
}
