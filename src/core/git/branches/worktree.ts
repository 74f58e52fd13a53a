import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { orNothing } from '../../error';
import { copyPath, listFolder, readIfPresent, removePath } from '../../process/files';
import { isInTree } from '../files';
import { deleteRefs, treeRefs } from '../kept';
import { porcelain } from '../porcelain';
import { fromGitPath, isInRepository, type Project, projectIn } from '../project';
import { git, gitList } from '../run';

/** Beside the repository's folder, so that its editors, watchers and test runners never see them. */
export function worktreesFolder({ top, commonDir }: Project): string {
  const main = path.basename(commonDir) === '.git' ? path.dirname(commonDir) : top;
  return `${main}.ralph-worktrees`;
}

/** The same root as `project`'s, in the working tree that has the branch checked out. */
export async function folderOf(project: Project, branch: string): Promise<Project | undefined> {
  const top = await git(project.top, ['for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`]);
  return top === '' ? undefined : projectIn(project, top);
}

/** Checks `commit` out in `folder`, on a new branch or detached. */
export async function addWorktree(
  project: Project,
  folder: string,
  branch?: string,
  commit = 'HEAD',
): Promise<Project> {
  // Forcing lets it take the place of a worktree whose folder was deleted by hand.
  const how = branch === undefined ? ['--detach', '--force', '--force'] : ['-b', branch];
  await porcelain(project.top, 'worktree', (client) =>
    client.raw(['worktree', 'add', ...how, '--', folder, commit]),
  );
  const added = projectIn(project, folder);
  if (!added) throw new Error(`git made no worktree in ${folder}.`);
  fs.mkdirSync(added.root, { recursive: true });
  return added;
}

/** Removes the worktree whatever it holds: the caller has made sure that its work exists elsewhere. */
export async function removeWorktree(project: Project, worktree: Project): Promise<void> {
  // On Windows git gives up on a long path, and on a file that a scanner holds for a moment.
  removePath(worktree.top);
  await removeFolder(project, worktree);
  await deleteRefs(project, treeRefs(worktree));
  removePath(worktree.treeStore);
}

/** The same, but what the loop has stored of it stays. */
export async function removeFolder(project: Project, worktree: Project): Promise<void> {
  await git(project.top, ['worktree', 'remove', '--force', '--force', '--', worktree.top]);
  // It fails while other worktrees are there.
  orNothing(() => fs.rmdirSync(path.dirname(worktree.top)));
}

/** Has git forget the worktrees at `prefix…` that are gone. `git worktree prune` would forget the user's too. */
export function forgetWorktrees({ commonDir }: Project, prefix: string): void {
  for (const record of listFolder(path.join(commonDir, 'worktrees'))) {
    const link = path.resolve(record, readIfPresent(path.join(record, 'gitdir'))?.toString().trim() ?? '');
    if (link.startsWith(prefix) && !fs.existsSync(link)) removePath(record);
  }
}

/** The ignored files that match, from the root. A pattern for a folder covers what is in it. */
export async function ignoredMatching(project: Project, patterns: string[]): Promise<string[]> {
  if (patterns.length === 0) return [];
  const globs = patterns.map((pattern) => pattern.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, ''));
  const matches = picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true });
  return (await listIgnored(project)).filter((file) => matches(file));
}

/** The ignored files, from the root. With `--directory` a folder stands for all that is in it, and ends in `/`. */
export async function listIgnored(project: Project, ...options: '--directory'[]): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', ...options];
  return (await gitList(project.top, args)).map((file) =>
    fromGitPath(project, file).replace(/\/?$/, file.endsWith('/') ? '/' : ''),
  );
}

/** Makes `files` in `to` what they are in `from`, missing ones included. Repositories inside are left alone. */
export function mirror(from: Project, to: Project, files: string[]): void {
  for (const file of files.filter((one) => isInRepository(from, one))) {
    const [source, target] = [path.resolve(from.root, file), path.resolve(to.root, file)];
    const present = isInTree(source);
    if (present && fs.lstatSync(source).isDirectory()) continue;
    if (isInTree(target)) removePath(target);
    if (present) copyPath(source, target);
  }
}
