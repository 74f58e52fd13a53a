import fs from 'node:fs';
import path from 'node:path';
import { removePath, stampOf } from '../process/files';
import { type Head, readHead } from './head';
import { fileAt } from './history';
import { fromGitPath, isInRepository, type Project, toGitPath } from './project';
import { git, gitAnswer, gitList, tryGit, zList } from './run';
import { afterOf, parseChanges, stageEntries, type TreeEntry, treeOrEmpty } from './tree';

export const STATUS = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=dirty'];

/** `files` are all paths where the index or the working tree differs from HEAD. */
export async function findUncommitted(project: Project): Promise<{ files: string[]; conflicts: string[] }> {
  const lines = await gitList(project.top, STATUS, { env: { GIT_OPTIONAL_LOCKS: '0' } });
  const paths = (some: string[]): string[] => [
    ...new Set(some.map((line) => fromGitPath(project, line.slice(3)))),
  ];
  return { files: paths(lines), conflicts: paths(lines.filter((line) => /^(U.|.U|AA|DD)/.test(line))) };
}

/** What the user has staged, and a stamp that changes whenever the index is written. */
export interface Staging {
  entries: TreeEntry[];
  stamp: string;
  /** The files whose changes the user has told git to overlook, by the option that does so. */
  overlooked?: Record<(typeof OVERLOOKS)[number], string[]>;
}

const OVERLOOKS = ['skip-worktree', 'assume-unchanged'] as const;

export const overlookedIn = ({ overlooked }: Staging): string[] =>
  Object.values<string[]>(overlooked ?? {}).flat();

export const indexStamp = ({ gitDir }: Project): string => stampOf(path.join(gitDir, 'index'));

export async function readStaging(project: Project, head: Head): Promise<Staging> {
  const stamp = indexStamp(project);
  const against = await treeOrEmpty(project, head.commit);
  const args = ['diff-index', '--cached', '-z', '--no-renames', '--ita-invisible-in-index', against, '--'];
  const [staged, overlooked] = await Promise.all([gitList(project.top, args), readOverlooked(project)]);
  return { stamp, entries: afterOf(parseChanges(project, staged)), overlooked };
}

async function readOverlooked(project: Project): Promise<Required<Staging>['overlooked']> {
  const listing = await git(project.top, ['-c', 'core.fsmonitor=false', 'ls-files', '-v', '-z']);
  const tagged = (tags: string): string[] =>
    [...`\0${listing}`.matchAll(new RegExp(`\0[${tags}] ([^\0]+)`, 'g'))].map(([, file = '']) =>
      fromGitPath(project, file),
    );
  return { 'skip-worktree': tagged('Ss'), 'assume-unchanged': tagged('hs') };
}

export const stagingChanged = (project: Project, staging: Staging): boolean =>
  indexStamp(project) !== staging.stamp;

/** Copies the index with its time, by which git knows which entries are too new to be trusted. */
export function copyIndex({ gitDir }: Project, to: string): void {
  const index = path.join(gitDir, 'index');
  const { atime, mtime } = fs.statSync(index);
  fs.copyFileSync(index, to);
  fs.utimesSync(to, atime, mtime);
}

/** Makes `file` the index, under git's own lock. False if the index has changed since `staging`, or is busy. */
export function replaceIndex(project: Project, file: string, staging: Staging): boolean {
  const index = path.join(project.gitDir, 'index');
  try {
    fs.linkSync(file, `${index}.lock`);
  } catch {
    return false;
  }
  try {
    if (stagingChanged(project, staging)) throw new Error('The index has changed.');
    fs.renameSync(`${index}.lock`, index);
    return true;
  } catch {
    removePath(`${index}.lock`);
    return false;
  }
}

/** Makes the index that of `commit`. It keeps the file times of the entries that stay. */
export async function resetIndex(
  project: Project,
  commit: string | undefined,
  ...options: string[]
): Promise<void> {
  const tree = await treeOrEmpty(project, commit);
  await git(project.top, ['read-tree', '--no-recurse-submodules', '--reset', ...options, tree]);
}

/** Makes the index HEAD plus what the user had staged. */
export async function restoreStaging(project: Project, { entries, overlooked }: Staging): Promise<void> {
  await resetIndex(project, (await readHead(project)).commit);
  await stageEntries(project, entries);
  if (overlooked) await restoreOverlooked(project, overlooked);
  await tryGit(project.top, ['update-index', '-q', '--refresh']);
}

async function restoreOverlooked(project: Project, wanted: Required<Staging>['overlooked']): Promise<void> {
  const found = await readOverlooked(project);
  const mark = async (option: string, files: string[], except: string[]): Promise<void> => {
    const skipped = new Set(except);
    const input = zList(files.filter((file) => !skipped.has(file)).map((file) => toGitPath(project, file)));
    if (input) await tryGit(project.top, ['update-index', option, '-z', '--stdin'], { input });
  };
  for (const flag of OVERLOOKS) {
    await mark(`--no-${flag}`, found[flag], wanted[flag]);
    await mark(`--${flag}`, wanted[flag], found[flag]);
  }
}

/** Whether the file on disk, which is `entry`, is what `commit` holds or the `staged` blob, line-end conversion aside. */
export async function isAsRecorded(
  project: Project,
  entry: TreeEntry,
  commit: string | undefined,
  staged?: string,
): Promise<boolean> {
  const name = toGitPath(project, entry.path);
  const committed =
    commit && (await gitAnswer(project.top, ['rev-parse', '-q', '--verify', `${commit}:${name}`]));
  const recorded = [committed, staged].filter((oid) => oid !== undefined);
  if (recorded.length === 0) return false;
  return (
    recorded.includes(entry.oid) ||
    recorded.includes((await gitAnswer(project.top, ['hash-object', '--', name])) ?? '')
  );
}

/** Those of `files` that belong in no commit: outside the repository, or ignored and not in `commit`, whoever staged them. */
export async function findUncommittable(
  project: Project,
  files: string[],
  commit?: string,
): Promise<string[]> {
  const inside = files.filter((file) => isInRepository(project, file));
  const input = zList(inside.map((file) => `./${toGitPath(project, file)}`));
  const { stdout } = await tryGit(project.top, ['check-ignore', '--no-index', '-z', '--stdin'], { input });
  const matched = stdout.toString().split('\0');
  const found = files.filter((file) => !inside.includes(file));
  for (const file of inside.filter((one) => matched.includes(`./${toGitPath(project, one)}`))) {
    const isTracked = commit !== undefined && (await fileAt(project, commit, file)) !== undefined;
    if (!isTracked) found.push(file);
  }
  return found;
}
