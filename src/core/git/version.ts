import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { git } from './run';

/** Before it, `update-ref --stdin` keeps its answers to itself until it exits, and a run would wait for ever. */
const OLDEST = '2.33.1';

/** The version of git. Throws if a loop cannot work with it. */
export async function requireRecentGit(cwd: string): Promise<string> {
  const version = (await git(cwd, ['--version'])).replace('git version ', '').trim();
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) >= 0) return version;
  throw new RalphError(
    'git',
    t`git ${version} is too old.`,
    t`Install git ${OLDEST} or later, and put it first on your PATH.`,
  );
}
