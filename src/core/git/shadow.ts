import fs from 'node:fs';
import path from 'node:path';
import { removePath } from '../process/files';
import { fromGitPath, type Project } from './project';
import { git, gitBytes, gitList } from './run';

/** The repository's own settings that describe its disk or its objects. */
const INHERITED =
  /^(core\.(filemode|symlinks|ignorecase|precomposeunicode|longpaths|excludesfile|fsync|fsyncmethod|sharedrepository|repositoryformatversion)|extensions\.objectformat)$/;

/** Filters may drop content, as the one that strips a notebook's output does. Git LFS gives it all back. */
const LOSSY_FILTER = /^filter\.(?!lfs\.).+\.(clean|smudge|process|required)$/s;

const OWN = {
  'core.bare': 'false',
  'core.fsmonitor': 'false',
  'core.sparsecheckout': 'false',
  'core.splitindex': 'false',
  'core.ignorestat': 'false',
  // Hashing the index is much of the cost of writing it. Git before 2.40 ignores this.
  'index.skiphash': 'true',
};

/**
 * Makes a second git folder over the same files and objects, and returns the environment that selects it,
 * with the repository's submodules.
 *
 * Snapshots need an index of their own, and bytes as they are on disk. Only `info/attributes` can overrule a
 * project's line-end conversion, and the real one is the user's.
 */
export async function createShadow(
  project: Project,
): Promise<{ env: NodeJS.ProcessEnv; submodules: string[] }> {
  const dir = shadowFolder(project);
  const [settings, tracked] = await Promise.all([
    gitList(project.top, ['config', '-z', '--list']),
    gitBytes(project.top, ['ls-files', '-z', '--stage']),
  ]);
  const pairs = settings.map(splitSetting);
  const config = {
    ...Object.fromEntries(pairs.filter(([key]) => INHERITED.test(key))),
    ...Object.fromEntries(pairs.filter(([key]) => LOSSY_FILTER.test(key)).map(([key]) => [key, ''])),
    ...OWN,
    'lfs.storage': path.join(project.commonDir, 'lfs'),
  };

  removePath(dir);
  for (const folder of ['refs', 'info']) fs.mkdirSync(path.join(dir, folder), { recursive: true });
  fs.writeFileSync(path.join(dir, 'HEAD'), 'ref: refs/heads/none\n');
  fs.writeFileSync(path.join(dir, 'config'), Object.entries(config).map(formatSetting).join(''));
  fs.writeFileSync(path.join(dir, 'info', 'attributes'), '* -text -ident -working-tree-encoding\n');
  const exclude = path.join(project.commonDir, 'info', 'exclude');
  if (fs.existsSync(exclude)) fs.copyFileSync(exclude, path.join(dir, 'info', 'exclude'));

  const env = {
    GIT_DIR: dir,
    GIT_WORK_TREE: project.top,
    GIT_OBJECT_DIRECTORY: path.join(project.commonDir, 'objects'),
    GIT_OPTIONAL_LOCKS: '1',
  };
  // Start from what git tracks, or tracked files that are also ignored would go missing.
  const input = Buffer.from(tracked.toString('latin1').replace(/ [123]\t/g, ' 0\t'), 'latin1');
  await git(project.top, ['update-index', '-z', '--index-info'], { env, input });
  const submodules = [...`\0${tracked.toString()}`.matchAll(/\0{1}160000 [^\t]+\t([^\0]+)/g)].map(
    ([, file = '']) => fromGitPath(project, file),
  );
  return { env, submodules };
}

/** With a HEAD to compare with, `git status` lists what changed instead of every file. */
export function setShadowHead(project: Project, commit: string): void {
  fs.writeFileSync(path.join(shadowFolder(project), 'HEAD'), `${commit}\n`);
}

const shadowFolder = (project: Project): string => path.join(project.treeStore, 'snapshots');

function splitSetting(setting: string): [string, string] {
  const [key = '', value = 'true'] = setting.split('\n');
  return [key, value];
}

function formatSetting([key, value]: [string, string]): string {
  const [section = '', ...rest] = key.split('.');
  const name = rest.pop() ?? '';
  const subsection = rest.length > 0 ? ` ${JSON.stringify(rest.join('.'))}` : '';
  return `[${section}${subsection}]\n${name} = ${JSON.stringify(value)}\n`;
}
