import path from 'node:path';
import { lastChange } from './head';
import type { Repository } from './project';
import { git, gitAnswer } from './run';

export interface StashEntry {
  commit: string;
  /** Such as `WIP on main: …`. */
  message: string;
}

/** When the stash last changed, in epoch milliseconds. Zero if there is none. */
export const stashChangedAt = ({ commonDir }: Repository): number =>
  lastChange([path.join(commonDir, 'logs', 'refs', 'stash'), path.join(commonDir, 'reftable')]);

/** Oldest first. */
export async function readStash(repository: Repository): Promise<StashEntry[]> {
  if (stashChangedAt(repository) === 0) return [];
  const args = ['stash', 'list', '--no-show-signature', '--format=%H %gs'];
  const listing = await gitAnswer(repository.top, args);
  return [...(listing ?? '').matchAll(/^(\w+) (.*)/gm)]
    .map(([, commit = '', message = '']) => ({ commit, message }))
    .reverse();
}

/** Turns the stash from `found` into `wanted`. The caller has kept the entries that go. */
export async function writeStash(
  { top }: Repository,
  found: StashEntry[],
  wanted: StashEntry[],
): Promise<void> {
  let same = 0;
  while (same < found.length && found[same]?.commit === wanted[same]?.commit) same++;
  for (let left = found.length; left > same; left--) await git(top, ['stash', 'drop', '--quiet']);
  for (const { commit, message } of wanted.slice(same))
    await git(top, ['stash', 'store', '--quiet', `--message=${message}`, commit]);
}
