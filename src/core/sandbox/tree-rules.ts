import path from 'node:path';
import type { Repository } from '../git/project';
import { git, gitList } from '../git/run';
import { listFolder } from '../process/files';
import { makeMissing, rulesFor } from './policy';
import { contains, type Rule } from './rules';

const ENV_FILE = /(?:^|\/)\.env(?:\.[^/]*)?$/;
/** These hold no secret, and adding a setting to one is ordinary work. */
const ENV_TEMPLATE = /\.(?:example|sample|template|dist)$/;

/** What is kept from change in a working tree as it is now: the folder of its hooks, and its `.env` files. */
export async function findKept({ top }: Repository): Promise<{ hooks: string; envFiles: string[] }> {
  const list = (...options: string[]): Promise<string[]> =>
    gitList(top, ['ls-files', '-z', '--others', '--exclude-standard', ...options]);
  const [hooks, visible, ignored] = await Promise.all([
    git(top, ['rev-parse', '--git-path', 'hooks']),
    list('--cached', '--', ':(glob)**/.env*'),
    // An ignored folder is not searched: it may be node_modules.
    list('--ignored', '--directory'),
  ]);
  const envFiles = [...visible, ...ignored].filter((file) => ENV_FILE.test(file) && !ENV_TEMPLATE.test(file));
  return { hooks: path.resolve(top, hooks), envFiles: envFiles.map((file) => path.join(top, file)) };
}

/** The working tree and git's folder are writable, but for what git would run later, and what the loop relies on. */
export function treeRules(
  { top, gitDir, commonDir }: Repository,
  { hooks, envFiles }: Awaited<ReturnType<typeof findKept>>,
): Rule[] {
  const within = (folder: string, ...names: string[]): string[] =>
    names.map((name) => path.join(folder, name));
  // A commit adds only loose objects, so packed history survives even an `rm -rf .git`.
  const fixed = within(commonDir, 'hooks', 'info', 'ralph', 'refs/ralph', 'objects/pack');
  makeMissing(fixed);
  const submodules = listFolder(path.join(gitDir, 'modules'));
  const settings = [commonDir, gitDir, ...submodules].flatMap((folder) =>
    within(folder, 'config', 'config.worktree', 'hooks', 'commondir', 'gitdir'),
  );
  // Those of the user's own working tree and of the other jobs', and the file that leads to this one's.
  const others = within(commonDir, 'worktrees', ...(gitDir === commonDir ? [] : ['HEAD', 'index']));
  const pointer = gitDir === path.join(top, '.git') ? [] : within(top, '.git');
  const ownHooks = contains(top, hooks) && hooks !== top ? [hooks] : [];
  return [
    ...rulesFor('write', [top, commonDir, gitDir]),
    ...rulesFor('read', envFiles),
    ...rulesFor('read', [...fixed, ...settings, ...others, ...pointer, ...ownHooks], true),
  ];
}
