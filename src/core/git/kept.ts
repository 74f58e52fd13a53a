import type { Repository } from './project';
import { git } from './run';

/** Signs what the loop keeps for itself, and its commits where git knows no user. */
export const LOOP_IDENTITY = {
  GIT_AUTHOR_NAME: 'Ralph Loop',
  GIT_AUTHOR_EMAIL: 'ralph-loop@localhost',
  GIT_COMMITTER_NAME: 'Ralph Loop',
  GIT_COMMITTER_EMAIL: 'ralph-loop@localhost',
};

/** A commit that is on no branch. */
export function commitTree(
  { top }: Repository,
  tree: string,
  message: string,
  parent?: string,
): Promise<string> {
  const parents = parent === undefined ? [] : ['-p', parent];
  return git(top, ['commit-tree', '--no-gpg-sign', ...parents, tree], { input: message, env: LOOP_IDENTITY });
}

export async function setRef({ top }: Repository, ref: string, commit: string): Promise<void> {
  await git(top, ['update-ref', ref, commit]);
}

/** Keeps a snapshot as a commit under `ref`, safe from garbage collection, and returns the commit. */
export async function keep(
  repository: Repository,
  { tree, ref, message, parent }: { tree: string; ref: string; message: string; parent?: string },
): Promise<string> {
  const commit = await commitTree(repository, tree, message, parent);
  await setRef(repository, ref, commit);
  return commit;
}

/** Deletes the refs below `prefix`. */
export async function deleteRefs({ top }: Repository, prefix: string): Promise<void> {
  const commands = await git(top, ['for-each-ref', '--format=delete %(refname)', prefix]);
  if (commands) await git(top, ['update-ref', '--stdin'], { input: `${commands}\n` });
}
