import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { requireDrive } from '../process/drives';
import { listed } from '../text/list';
import { type Head, operationInProgress, readHead } from './head';
import { isInRepository, type Project } from './project';
import { git } from './run';
import { findUncommitted } from './staging';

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

/** The uncommitted files of a repository that is not in the middle of something. */
export async function requireCalm(project: Project): Promise<string[]> {
  requireDrive(project.root);
  await requireRecentGit(project.top);
  const operation = operationInProgress(project);
  if (operation !== undefined) {
    throw new RalphError(
      'git',
      t`A git ${operation} is in progress.`,
      t`Finish it, or run "git ${operation} --abort", then try again.`,
    );
  }
  const { files, conflicts } = await findUncommitted(project);
  if (conflicts.length > 0) {
    throw new RalphError(
      'git',
      t`These files have unresolved conflicts: ${listed(conflicts)}`,
      t`Resolve them, then try again.`,
    );
  }
  return files;
}

/** A loop commits only on the branch where it began, and never into somebody's merge. */
export async function requireBranch(project: Project, wanted: Head, found: Head): Promise<void> {
  if (operationInProgress(project) !== undefined) await requireCalm(project);
  if (found.branch === wanted.branch) return;
  const name = ({ branch, commit }: Head): string => branch ?? commit?.slice(0, 7) ?? '';
  throw new RalphError(
    'git',
    t`The folder has been switched from ${name(wanted)} to the branch ${name(found)}, so the loop has stopped. The work so far is kept.`,
    t`Switch back, and start the loop again. To work beside a loop, start it with --worktree.`,
  );
}

/** A worktree starts from a commit, and has only what is in the repository's folder. */
export async function requireCheckout(project: Project, plan?: string): Promise<void> {
  if ((await readHead(project)).commit === undefined) {
    throw new RalphError(
      'git',
      t`A worktree starts from a commit, and this repository has none.`,
      t`Make a first commit, then start the loop again.`,
    );
  }
  if (plan !== undefined && !isInRepository(project, plan)) {
    throw new RalphError(
      'usage',
      t`The plan is outside the repository, so a worktree would not have it.`,
      t`Move the plan into the repository.`,
    );
  }
}
