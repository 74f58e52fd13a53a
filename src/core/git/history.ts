import type { Change } from './change';
import { findObject } from './objects';
import { porcelain } from './porcelain';
import { type Project, toGitPath } from './project';
import { gitAnswer, gitAnswerBytes, gitList } from './run';
import { parseChanges } from './tree';

/** What a commit, or a kept attempt, changed. */
export async function changedFiles(project: Project, commitish: string): Promise<Change[]> {
  const options = ['-r', '-z', '--root', '--no-commit-id', '--no-renames', '--end-of-options'];
  const fields = await gitList(project.top, ['diff-tree', ...options, commitish, '--']);
  return parseChanges(project, fields).map(({ path, kind }) => ({ path, kind }));
}

export const fileAt = (project: Project, commitish: string, file: string): Promise<Buffer | undefined> =>
  gitAnswerBytes(project.top, ['cat-file', 'blob', '--', `${commitish}:${toGitPath(project, file)}`]);

/** The patch of a commit, or of a kept attempt. */
export function diffText(project: Project, commitish: string, files: string[] = []): Promise<string> {
  const paths = files.map((file) => `:(literal)${toGitPath(project, file)}`);
  return porcelain(project.top, 'show', (git) =>
    git.show(['--format=', '--no-color', '--no-ext-diff', '--end-of-options', commitish, '--', ...paths]),
  );
}

/** The commit that a name stands for, if it still exists. */
export function resolveCommit(project: Project, commitish: string): Promise<string | undefined> {
  return findObject(project, commitish, 'commit');
}

export const parentOf = (project: Project, commit: string): Promise<string | undefined> =>
  resolveCommit(project, `${commit}^`);

/** The commit of this branch, after `since`, whose message has the line `marker`. */
export async function findMarked(
  project: Project,
  marker: string,
  since?: string,
): Promise<string | undefined> {
  const range = since === undefined ? 'HEAD' : `${since}..HEAD`;
  const args = ['rev-list', '-1', '--fixed-strings', `--grep=${marker}`, range, '--'];
  const found = await gitAnswer(project.top, args);
  return found === '' ? undefined : found;
}
