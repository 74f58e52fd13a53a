import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { concludeMerge, mergeCommit } from '../git/branches/merge';
import { type BranchNotes, writeBranchNotes } from '../git/branches/notes';
import {
  addWorktree,
  ignoredMatching,
  mirror,
  removeFolder,
  removeWorktree,
  worktreesFolder,
} from '../git/branches/worktree';
import { fileAt } from '../git/history';
import { keyOf, type Project, projectIn } from '../git/project';
import { findUncommitted } from '../git/staging';
import { ignoredSourceIn } from '../guard/uncommittable';
import { readIfPresent, removePath, replaceFile } from '../process/files';
import { listed } from '../text/list';
import { joinProgress } from './advance-base';

// The checkouts in which a branch is merged, checked and fixed before its base moves.

/** Lends a checkout of `commit`, with the ignored files that match `copy`. The caller holds `source`'s lock. */
export async function withCleanCheckout<T>(
  { home, source }: { home: Project; source: Project },
  commit: string,
  copy: string[],
  use: (checkout: Project) => Promise<T>,
): Promise<T> {
  const folder = path.join(worktreesFolder(home), `finish-${keyOf(source.treeStore).slice(0, 6)}`);
  // A crash may have left the last one.
  removePath(folder);
  const checkout = await addWorktree(home, folder, undefined, commit);
  try {
    mirror(home, checkout, await ignoredMatching(home, copy));
    return await use(checkout);
  } finally {
    await removeWorktree(home, checkout);
  }
}

/** Merges the branch into a checkout that nobody else uses. Conflicts are committed with their markers, and named. */
export async function mergeInto(
  checkout: Project,
  { branch, commit }: { branch: string; commit: string },
  progress: string,
): Promise<string[]> {
  const all = await mergeCommit(checkout, commit, `Merge branch '${branch}'`);
  if (all.includes(progress)) {
    // Every run adds its notes at the end of this file.
    const [ancestor, ours, theirs] = await Promise.all(
      [':1', ':2', ':3'].map((stage) => fileAt(checkout, stage, progress)),
    );
    replaceFile(path.resolve(checkout.root, progress), joinProgress(ours, ancestor, theirs));
  }
  const conflicts = all.filter((file) => file !== progress);
  if (all.length > 0)
    await concludeMerge(
      checkout,
      `Merge branch '${branch}'${conflicts.length > 0 ? ', with its conflicts unresolved' : ''}`,
    );
  return conflicts;
}

/** A worktree that stays, on a new branch at `commit`. */
export async function branchOff(
  home: Project,
  { name, commit, copy }: { name: string; commit: string; copy: string[] },
  notes: BranchNotes,
): Promise<Project> {
  const branch = `ralph-${name}`;
  const worktree = await addWorktree(home, path.join(worktreesFolder(home), name), branch, commit);
  await writeBranchNotes(home, branch, notes);
  mirror(home, worktree, await ignoredMatching(home, copy));
  return worktree;
}

/** The files of a worktree that are neither committed nor the same in the user's folder. */
export async function ownFilesOf(home: Project, worktree: Project): Promise<string[]> {
  const files = [...(await findUncommitted(worktree)).files, ...(await ignoredSourceIn(worktree))];
  const read = ({ root }: Project, file: string): Buffer | undefined => {
    const absolute = path.resolve(root, file);
    return fs.statSync(absolute, { throwIfNoEntry: false })?.isFile() ? readIfPresent(absolute) : undefined;
  };
  return files.filter((file) => {
    const [there, here] = [read(worktree, file), read(home, file)];
    return !there || !here?.equals(there);
  });
}

/** Removes a worktree's folder, unless it has files of its own. Its branch and its run's review stay. */
export async function removeSpentWorktree(home: Project, top: string): Promise<void> {
  const worktree = projectIn(home, top);
  if (!worktree) return;
  const files = await ownFilesOf(home, worktree);
  if (files.length > 0) {
    throw new RalphError(
      'git',
      t`The worktree stays, because only it has these files: ${listed(files)}`,
      t`Commit, move or delete them in ${top}, then try again.`,
    );
  }
  await removeFolder(home, worktree);
}
