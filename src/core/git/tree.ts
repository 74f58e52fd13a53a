import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { removePath } from '../process/files';
import type { Change } from './change';
import { ask } from './channel';
import { objectId } from './objects';
import { fromGitPath, type Project, toGitPath } from './project';
import { git, gitBytes, gitFailure, gitList, tryGit, zList } from './run';

/** What stands at one path of a tree. Its mode is zeros where nothing does. */
export interface TreeEntry {
  path: string;
  mode: string;
  oid: string;
}

export interface TreeChange extends Change {
  before: TreeEntry;
  after: TreeEntry;
}

export const isAbsent = (entry: TreeEntry): boolean => entry.mode === '000000';
export const isSubmodule = (entry: TreeEntry): boolean => entry.mode === '160000';
export const absent = ({ path, oid }: TreeEntry): TreeEntry => ({ path, mode: '000000', oid });

export const pathsOf = (items: { path: string }[]): string[] => items.map((item) => item.path);
export const beforeOf = (changes: TreeChange[]): TreeEntry[] => changes.map((change) => change.before);
export const afterOf = (changes: TreeChange[]): TreeEntry[] => changes.map((change) => change.after);

/** Puts `entries` into the index that `env` selects, by default the user's, and leaves the rest of it alone. */
export async function stageEntries(
  project: Project,
  entries: TreeEntry[],
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  const input = zList(
    entries.map((entry) => `${entry.mode} ${entry.oid}\t${toGitPath(project, entry.path)}`),
  );
  if (input) await git(project.top, ['update-index', '-z', '--index-info'], { env, input });
}

/** Gives files on disk to `update-index`. */
export async function stageFiles(
  project: Project,
  options: string[],
  files: string[],
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const input = zList(files.map((file) => toGitPath(project, file)));
  if (input) await git(project.top, ['update-index', ...options, '-z', '--stdin'], { env, input });
}

/** Reads the output of a diff command with `--raw -z --no-renames`. */
export function parseChanges(project: Project, fields: string[]): TreeChange[] {
  const changes: TreeChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode = '', mode = '', oldOid = '', oid = '', status] = (fields[at] ?? '').slice(1).split(' ');
    const path = fromGitPath(project, fields[at + 1] ?? '');
    const kind = status === 'A' ? 'added' : status === 'D' ? 'deleted' : 'modified';
    changes.push({ path, kind, before: { path, mode: oldMode, oid: oldOid }, after: { path, mode, oid } });
  }
  return changes;
}

/** The tree of a commit, or the empty one before the first commit. */
export async function treeOrEmpty(project: Project, commit: string | undefined): Promise<string> {
  return commit ?? git(project.top, ['mktree']);
}

/** `diff-tree` echoes a line that names no object. */
const END_OF_DIFF = `end ${randomUUID()}\n`;

export async function diffTrees(project: Project, before: string, after: string): Promise<TreeChange[]> {
  if (before === after) return [];
  const trees = `${await objectId(project, before, 'tree')} ${await objectId(project, after, 'tree')}\n`;
  const args = ['diff-tree', '--stdin', '-r', '-z', '--no-renames', '--ignore-submodules=none'];
  const answer = await ask(project, args, trees + END_OF_DIFF, END_OF_DIFF);
  // It repeats the two ids once it has read both trees.
  if (!answer.startsWith(trees)) throw gitFailure('diff-tree', trees);
  return parseChanges(project, answer.slice(trees.length).split('\0').slice(0, -1));
}

/** Either side may be the time before the first commit. */
export async function diffCommits(project: Project, before?: string, after?: string): Promise<TreeChange[]> {
  if (before === after) return [];
  return diffTrees(project, await treeOrEmpty(project, before), await treeOrEmpty(project, after));
}

/** Old path to new path. */
export async function findRenames(
  project: Project,
  before: string,
  after: string,
): Promise<Map<string, string>> {
  const args = ['diff-tree', '-r', '-z', '-M', '--diff-filter=R', '--name-status', before, after];
  const fields = await gitList(project.top, args);
  const renames = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 3) {
    renames.set(fromGitPath(project, fields[at + 1] ?? ''), fromGitPath(project, fields[at + 2] ?? ''));
  }
  return renames;
}

/** Gives `use` the environment for an index of its own. */
export async function withIndex<T>(
  project: Project,
  use: (env: { GIT_INDEX_FILE: string }) => Promise<T>,
): Promise<T> {
  const file = path.join(project.treeStore, 'snapshots', 'indexes', `index-${randomUUID()}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    return await use({ GIT_INDEX_FILE: file });
  } finally {
    removePath(file);
  }
}

/** `tree` with `entries` in it. */
export async function overlay(project: Project, tree: string, entries: TreeEntry[]): Promise<string> {
  if (entries.length === 0) return tree;
  return withIndex(project, async (env) => {
    await git(project.top, ['read-tree', tree], { env });
    await stageEntries(project, entries, env);
    return git(project.top, ['write-tree'], { env });
  });
}

type Transplant = { kind: 'clean'; tree: string } | { kind: 'conflict'; files: string[] };

/** Makes the change from `from` to `to` in `onto`, by a three-way merge, leaving out the paths in `except`. */
export async function transplant(
  project: Project,
  { from, to, onto, except }: { from: string; to: string; onto: string; except: string[] },
): Promise<Transplant> {
  const wanted = (await diffTrees(project, from, to)).filter((change) => !except.includes(change.path));
  const moved = new Map((await diffTrees(project, from, onto)).map((change) => [change.path, change.after]));
  const contested = wanted.filter(({ path, after }) => moved.has(path) && moved.get(path)?.oid !== after.oid);
  const free = afterOf(wanted.filter((change) => !moved.has(change.path)));
  const tree = await overlay(project, onto, free);
  if (contested.length === 0) return { kind: 'clean', tree };

  const patched = await overlay(project, from, afterOf(contested));
  const input = await gitBytes(project.top, ['diff-tree', '-p', '--binary', '--no-renames', from, patched]);
  return withIndex(project, async (env) => {
    await git(project.top, ['read-tree', tree], { env });
    const apply = ['apply', '--cached', '--3way', '--whitespace=nowarn'];
    const { ok } = await tryGit(project.top, apply, { env, input });
    if (!ok) return { kind: 'conflict', files: pathsOf(contested) };
    return { kind: 'clean', tree: await git(project.top, ['write-tree'], { env }) };
  });
}
