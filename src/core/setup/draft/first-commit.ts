import os from 'node:os';
import { hasCode } from '../../checks/detect/detect';
import { readHead } from '../../git/head';
import { LOOP_IDENTITY } from '../../git/kept';
import { findRepository, fromRoot, realPath } from '../../git/project';
import { git, gitAnswer, gitList, zList } from '../../git/run';
import { agentsGuide } from '../../prompt/guide';
import { writeMissing } from '../files';
import { guideFile } from '../guide';

/** Whether the folder has neither code nor a commit. A home folder is never taken for a new project. */
export async function isNewProject(root: string): Promise<boolean> {
  const repository = findRepository(root);
  if (repository && (repository.top !== realPath(root) || (await readHead(repository)).commit)) return false;
  return realPath(root) !== realPath(os.homedir()) && !hasCode(root);
}

/** Gives a loop a branch to start from and to be merged into, and names it. Only the loop's files and AGENTS.md are committed. */
export async function makeFirstCommit(root: string, planFile: string): Promise<string> {
  const guide = guideFile(root);
  writeMissing({ [guide]: agentsGuide([]) });
  if (!findRepository(root)) await git(root, ['init', '--quiet']);

  const named = [planFile, guide].map((file) => fromRoot(root, file));
  const listed = await gitList(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const own = listed.filter((file) => named.includes(file) || file.startsWith('.ralph/'));
  const known = await Promise.all(
    ['AUTHOR', 'COMMITTER'].map((who) => gitAnswer(root, ['var', `GIT_${who}_IDENT`])),
  );
  const options = {
    input: zList(own),
    env: { GIT_LITERAL_PATHSPECS: '1', ...(!known.every(Boolean) && LOOP_IDENTITY) },
  };
  const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  await git(root, ['add', ...paths], options);
  const commit = ['commit', '--quiet', '--only', '--allow-empty', '--message=chore: plan the project'];
  await git(root, [...commit, ...paths], options);
  return git(root, ['symbolic-ref', '--short', 'HEAD']);
}
