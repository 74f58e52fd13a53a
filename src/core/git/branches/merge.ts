import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent, replaceFile } from '../../process/files';
import { withScratchFolder } from '../../process/scratch';
import { fromGitPath, type Project, toGitPath } from '../project';
import { git, gitAnswerBytes, gitFailure, gitList, tryGit, zList } from '../run';

/** Merges `commit` into HEAD, and gives the files that conflict. With any, the merge is left unfinished. */
export async function mergeCommit(project: Project, commit: string, message: string): Promise<string[]> {
  // A commit hook would not find what `setup` installs, and has seen each commit that is merged.
  const args = ['merge', '--no-edit', '--no-verify', '--no-rerere-autoupdate', '-m', message, commit];
  const { ok, stdout, stderr } = await tryGit(project.top, args);
  if (ok) return [];
  const conflicts = await gitList(project.top, ['diff', '--name-only', '--diff-filter=U', '-z']);
  if (conflicts.length === 0) throw gitFailure('merge', stderr || stdout.toString());
  return conflicts.map((file) => fromGitPath(project, file));
}

/** Commits an unfinished merge as it stands. */
export async function concludeMerge({ top }: Project, message: string): Promise<void> {
  await git(top, ['commit', '--quiet', '--all', '--no-verify', '-m', message]);
}

/**
 * Moves the checked-out branch on to `commit`, and gives up the uncommitted changes in `replaced`. If git refuses, the
 * index is as before, and those files are for the caller to put back.
 */
export async function fastForward(project: Project, commit: string, replaced: string[]): Promise<void> {
  const index = path.join(project.gitDir, 'index');
  const before = readIfPresent(index);
  try {
    if (replaced.length > 0) {
      const from = [`--source=${commit}`, '--pathspec-from-file=-', '--pathspec-file-nul'];
      const input = zList(replaced.map((file) => `:(literal)${toGitPath(project, file)}`));
      await git(project.top, ['restore', '--staged', '--worktree', ...from], { input });
    }
    const options = ['--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore'];
    await git(project.top, ['merge', ...options, commit]);
  } catch (error) {
    if (before && replaced.length > 0) replaceFile(index, before);
    throw error;
  }
}

/** Moves a branch that is checked out nowhere, unless it has moved since it was at `from`. */
export async function moveBranch({ top }: Project, branch: string, from: string, to: string): Promise<void> {
  await git(top, ['update-ref', '-m', 'ralph-loop: finish', `refs/heads/${branch}`, to, from]);
}

/** A three-way merge of one file. Undefined if it conflicts. */
export function mergeContents(
  { top }: Project,
  versions: [ours: Buffer, ancestor: Buffer, theirs: Buffer],
): Promise<Buffer | undefined> {
  return withScratchFolder((folder) => {
    const fileFor = (at: number): string => path.join(folder, String(at));
    versions.forEach((bytes, at) => fs.writeFileSync(fileFor(at), bytes));
    return gitAnswerBytes(top, ['merge-file', '--stdout', ...[0, 1, 2].map(fileFor)]);
  });
}

/** A file of a commit as a checkout would write it, line ends included. */
export const checkedOutAt = (project: Project, commit: string, file: string): Promise<Buffer | undefined> =>
  gitAnswerBytes(project.top, ['cat-file', '--filters', `${commit}:${toGitPath(project, file)}`]);
