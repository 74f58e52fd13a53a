import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Change } from '../git/change';
import { type Project, toGitPath } from '../git/project';
import { gitAnswer, gitList } from '../git/run';
import { isTestFile } from './originals/tests';

const DEPENDENCY_FOLDER = /^.*?(?<![^/])(?:node_modules|bower_components|\.venv|site-packages)(?=\/)/;
const LARGEST_MB = 50;

/** What no commit should gain: a dependency folder or a huge file. One that `head` has already is the project's way. */
export async function findJunk(project: Project, changes: Change[], head?: string): Promise<string[]> {
  const written = changes.filter(({ kind }) => kind !== 'deleted').map((change) => change.path);
  // The tests of a resolver have such folders as fixtures.
  const folders = new Set(written.flatMap((file) => DEPENDENCY_FOLDER.exec(file)?.[0] ?? []));
  const junk: string[] = [];
  for (const folder of [...folders].filter((one) => !isTestFile(`${one}/`))) {
    if ((await sizeAt(project, head, folder)) === undefined)
      junk.push(t`${folder}/ holds dependencies. Add it to .gitignore.`);
  }
  const isHuge = (bytes = 0): boolean => bytes > LARGEST_MB * 2 ** 20;
  for (const file of written.filter((one) => !DEPENDENCY_FOLDER.test(one))) {
    if (!isHuge(fs.lstatSync(path.resolve(project.root, file), { throwIfNoEntry: false })?.size)) continue;
    if (!isHuge(await sizeAt(project, head, file)) && !(await isInLfs(project, file)))
      junk.push(t`${file} is larger than ${LARGEST_MB} MB. Delete it, or add it to .gitignore.`);
  }
  return junk;
}

async function sizeAt(
  project: Project,
  commit: string | undefined,
  file: string,
): Promise<number | undefined> {
  const size =
    commit && (await gitAnswer(project.top, ['cat-file', '-s', `${commit}:${toGitPath(project, file)}`]));
  return size ? Number(size) : undefined;
}

async function isInLfs(project: Project, file: string): Promise<boolean> {
  const args = ['check-attr', '-z', 'filter', '--', toGitPath(project, file)];
  const [, , filter] = await gitList(project.top, args);
  return filter === 'lfs';
}
