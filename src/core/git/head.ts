import fs from 'node:fs';
import path from 'node:path';
import { changedAt, readIfPresent } from '../process/files';
import { gitSync } from './program';
import type { Repository } from './project';
import { git, gitAnswer, tryGit } from './run';

export interface Head {
  /** Unset when detached. */
  branch?: string;
  /** Unset before the first commit. */
  commit?: string;
}

const OBJECT_ID = /^[0-9a-f]{40,64}$/;

/** HEAD in the usual case, a loose ref, which costs no process. */
export function looseHead({ gitDir, commonDir }: Repository): Head | undefined {
  const branch = /^ref: refs\/heads\/(.+)/.exec(firstLine(path.join(gitDir, 'HEAD')))?.[1];
  const commit = branch === undefined ? '' : firstLine(path.join(commonDir, 'refs', 'heads', branch));
  return OBJECT_ID.test(commit) ? { branch, commit } : undefined;
}

export async function readHead(repository: Repository): Promise<Head> {
  const { top } = repository;
  const loose = looseHead(repository);
  if (loose) return loose;
  const [ref, commit] = await Promise.all([
    gitAnswer(top, ['symbolic-ref', '-q', 'HEAD']),
    gitAnswer(top, ['rev-parse', '-q', '--verify', 'HEAD^{commit}']),
  ]);
  return { branch: ref?.replace(/^refs\/heads\//, ''), commit };
}

function firstLine(file: string): string {
  return readIfPresent(file)?.toString().trim() ?? '';
}

export const sameHead = (a: Head, b: Head): boolean => a.branch === b.branch && a.commit === b.commit;

/** When the last of these files was written, in epoch milliseconds. Zero if none exists. */
export const lastChange = (files: string[]): number => Math.max(...files.map((file) => changedAt(file) ?? 0));

/** When HEAD or its branch last moved, in epoch milliseconds. */
export function movedAt({ gitDir, commonDir }: Repository, { branch }: Head): number {
  const files = [path.join(gitDir, 'HEAD'), path.join(gitDir, 'logs', 'HEAD')];
  if (branch !== undefined) files.push(path.join(commonDir, 'refs', 'heads', branch));
  // In the reftable format one list changes with every ref.
  files.push(...[gitDir, commonDir].map((dir) => path.join(dir, 'reftable', 'tables.list')));
  return lastChange(files);
}

/** Whether `later` only adds commits to `earlier`. */
export async function descends({ top }: Repository, later: Head, earlier: Head): Promise<boolean> {
  if (earlier.commit === undefined || later.commit === earlier.commit) return true;
  if (later.commit === undefined) return false;
  return (await tryGit(top, ['merge-base', '--is-ancestor', earlier.commit, later.commit])).ok;
}

/** Points HEAD, and its branch, at `head`. Files and index stay as they are. */
export async function setHead({ top }: Repository, { branch, commit }: Head): Promise<void> {
  if (branch !== undefined) await git(top, ['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
  const how = commit === undefined ? ['-d', 'HEAD'] : [...(branch ? [] : ['--no-deref']), 'HEAD', commit];
  await git(top, ['update-ref', '-m', 'ralph-loop: put back', ...how]);
}

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** When the git command that is waiting to be continued stopped, in epoch milliseconds. */
export function operationStoppedAt({ gitDir }: Repository): number {
  return lastChange([...Object.keys(OPERATIONS), 'MERGE_MSG'].map((marker) => path.join(gitDir, marker)));
}

/** The git command that is waiting to be continued, if any. */
export function operationInProgress({ top, gitDir }: Repository): string | undefined {
  const has = (name: string): boolean => fs.existsSync(path.join(gitDir, name));
  // A reftable holds the markers of a cherry-pick and a revert, which then leave only their message as a file.
  const isInTable = (marker: string): boolean =>
    marker.endsWith('_HEAD') &&
    has('reftable') &&
    has('MERGE_MSG') &&
    gitSync(top, ['show-ref', '--exists', marker]) !== undefined;
  return Object.entries(OPERATIONS).find(([marker]) => has(marker) || isInTable(marker))?.[1];
}
