import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { lastChange } from '../git/head';
import { fromRoot, isInRepository } from '../git/project';
import { readStash, type StashEntry, writeStash } from '../git/stash';
import { treeOrEmpty } from '../git/tree';
import type { GitState, Turn } from '../guard/turn';
import { readNestedWork } from '../guard/uncommittable';
import { keptFolder } from '../journal/locate';
import { copyPath, removePath } from '../process/files';
import { matcher } from '../text/globs';
import { listed } from '../text/list';
import type { Checkout } from './checkout';

// Hooks, the stash and nested repositories are in no snapshot, and are the user's all the same.

/** The turns that are under way. Parallel jobs share their hooks and their stash. */
const open = new Map<Checkout, GitState>();

export const nestedWorkOf = ({ project, snapshots }: Checkout): Promise<GitState['nestedWork']> =>
  readNestedWork(project.root, [...snapshots.submodules, ...snapshots.leftOutAs('repositories')]);

export async function readGitState(checkout: Checkout, mayChange: string[]): Promise<GitState> {
  const { project, hooks, snapshots } = checkout;
  await restoreSharedHooks();
  const stash = await readStash(project);
  if (stash.length > 0) await keepStash(checkout, stash);
  const repositories = snapshots.leftOutAs('repositories');
  const state = {
    hooks: await hooks.read(),
    mayChange,
    stash,
    repositories,
    nestedWork: await nestedWorkOf(checkout),
  };
  open.set(checkout, state);
  return state;
}

/** What another job's agent is doing to the hooks must neither spare a commit, nor be taken for how they were. */
export async function restoreSharedHooks(): Promise<void> {
  for (const [checkout, state] of open) await restoreHooks(checkout, state);
}

export async function restoreGitState(checkout: Checkout, { head }: Turn, state: GitState): Promise<void> {
  for (const each of open.keys()) if (each.project.top === checkout.project.top) open.delete(each);
  await restoreHooks(checkout, state);

  // A worktree shares the stash with the user's folder, where the user may be at work.
  const isAgents = ({ message }: StashEntry): boolean =>
    /^(?:WIP on|On) (.+?): /.exec(message)?.[1] === (head.branch ?? '(no branch)');
  const lacks = (entries: StashEntry[], { commit }: StashEntry): boolean =>
    !entries.some((one) => one.commit === commit);
  const found = await readStash(checkout.project);
  const added = found.filter((entry) => lacks(state.stash, entry));
  const removed = open.size === 0 ? added.filter(isAgents) : [];
  const lost = state.stash.filter(
    (entry) => lacks(found, entry) && (head.branch !== undefined || !isAgents(entry)),
  );
  if (removed.length + lost.length === 0) return;
  const ref = await keepStash(checkout, found);
  const wanted = [
    ...state.stash.filter((entry) => lost.includes(entry) || !lacks(found, entry)),
    ...added.filter((entry) => !removed.includes(entry)),
  ];
  await writeStash(checkout.project, found, wanted);
  checkout.holder.journal.warn(
    t`The stash changed while the agent worked, and was put back. The entries that it had are the parents of ${ref}`,
  );
}

async function keepStash(checkout: Checkout, entries: StashEntry[]): Promise<string> {
  const tree = await treeOrEmpty(checkout.project, undefined);
  return (await checkout.keep('stash', 'The stash', tree, ...entries.map(({ commit }) => commit))).ref;
}

async function restoreHooks({ project, hooks, holder }: Checkout, state: GitState): Promise<void> {
  const known = new Set(state.hooks.files.map(({ file }) => file));
  const isAsked = matcher(state.mayChange);
  // Among the project's own files a new hook is work like any other.
  const isWork = (file: string): boolean =>
    !file.startsWith(project.commonDir + path.sep) &&
    isInRepository(project, fromRoot(project.root, file)) &&
    (!known.has(file) || isAsked(fromRoot(project.root, file)));
  const folder = path.join(holder.journal.dir, `hooks-${Date.now()}`);
  const names = await hooks.restore(state.hooks, folder, isWork);
  if (names.length === 0) return;
  holder.journal.warn(t`Git's hooks and their settings are yours, so these were put back: ${listed(names)}`);
  if (fs.existsSync(folder)) holder.journal.inform(t`The agent's hooks are kept in ${folder}`);
}

/** A scaffolder's repository would keep its files out of the commit. Says whether there was one. */
export function dissolveNewRepositories(
  { project, snapshots, holder }: Checkout,
  state: GitState,
  since: number,
): boolean {
  const dotGit = (folder: string): string => path.resolve(project.root, folder, '.git');
  // One that has only been moved is as old as it was. File times are coarser than the clock.
  const isNew = (folder: string): boolean =>
    !state.repositories.includes(folder) &&
    fs.statSync(dotGit(folder)).isDirectory() &&
    lastChange([path.join(dotGit(folder), 'config')]) > since - 2000;
  const made = snapshots.leftOutAs('repositories').filter(isNew);
  for (const folder of made) {
    const kept = keptFolder(project, folder);
    copyPath(dotGit(folder), kept);
    removePath(dotGit(folder));
    holder.journal.warn(
      t`${folder} was made as a repository of its own. Its files count as plain files, and its history is kept in ${kept}`,
    );
  }
  return made.length > 0;
}
