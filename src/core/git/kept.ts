import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { removePath } from '../process/files';
import { ask } from './channel';
import { objectId } from './objects';
import type { Project, Repository } from './project';
import { git } from './run';

const NAME = 'Ralph Loop';
const EMAIL = 'ralph-loop@localhost';

/** Signs what the loop keeps for itself, and its commits where git knows no user. */
export const LOOP_IDENTITY = {
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
};

/** A commit that is on no branch. It is written out here, because `commit-tree` would cost a process each time. */
export async function commitTree(
  repository: Repository,
  tree: string,
  message: string,
  parents: (string | undefined)[] = [],
): Promise<string> {
  const signature = `${NAME} <${EMAIL}> ${Math.floor(Date.now() / 1000)} +0000`;
  const headers = [`tree ${await objectId(repository, tree, 'tree')}`];
  for (const parent of new Set(parents))
    if (parent !== undefined) headers.push(`parent ${await objectId(repository, parent, 'commit')}`);
  headers.push(`author ${signature}`, `committer ${signature}`);
  const name = `ralph-commit-${randomUUID()}`;
  const file = path.join(repository.commonDir, name);
  try {
    fs.writeFileSync(file, `${headers.join('\n')}\n\n${message}\n`);
    const args = ['hash-object', '-w', '-t', 'commit', '--no-filters', '--stdin-paths'];
    return await ask(repository, args, `${name}\n`);
  } finally {
    removePath(file);
  }
}

async function changeRef(repository: Repository, command: string): Promise<void> {
  await ask(repository, ['update-ref', '--stdin'], `start\n${command}\ncommit\n`, 'commit: ok\n');
}

export const setRef = (repository: Repository, ref: string, commit: string): Promise<void> =>
  changeRef(repository, `update ${ref} ${commit}`);

export const deleteRef = (repository: Repository, ref: string): Promise<void> =>
  changeRef(repository, `delete ${ref}`);

/** Keeps a snapshot as a commit under `ref`, safe from garbage collection, and returns the commit. */
export async function keep(
  repository: Repository,
  what: { tree: string; ref: string; message: string; parents?: (string | undefined)[] },
): Promise<string> {
  const commit = await commitTree(repository, what.tree, what.message, what.parents);
  await setRef(repository, what.ref, commit);
  return commit;
}

/** Where a working tree keeps what the loop is using now. Each of these refs moves on with the work. */
export const treeRefs = ({ treeStore }: Project): string => `refs/ralph/trees/${path.basename(treeStore)}/`;

/** Deletes the refs below `prefix`. */
export async function deleteRefs({ top }: Repository, prefix: string): Promise<void> {
  const commands = await git(top, ['for-each-ref', '--format=delete %(refname)', prefix]);
  if (commands) await git(top, ['update-ref', '--stdin'], { input: `${commands}\n` });
}
