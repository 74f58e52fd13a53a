import path from 'node:path';
import { lastChange } from './head';
import type { Repository } from './project';
import { git, gitAnswer } from './run';

export interface StashEntry {
  commit: string;
  /** Such as `WIP on main: …`. */
  message: string;
}

const filesOfStash = ({ commonDir }: Repository): string[] => [
  path.join(commonDir, 'logs', 'refs', 'stash'),
  path.join(commonDir, 'reftable'),
];

/** When the stash last changed, in epoch milliseconds. Zero if there is none. */
export const stashChangedAt = (repository: Repository): number => lastChange(filesOfStash(repository));

/** Oldest first. */
export async function readStash(repository: Repository): Promise<StashEntry[]> {
  if (stashChangedAt(repository) === 0) return [];
  const listing = await gitAnswer(repository.top, [
    'stash',
    'list',
    '--no-show-signature',
    '--format=%H %gs',
  ]);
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
