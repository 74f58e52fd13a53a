import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { switchBranch } from '../git/branch';
import { type Head, operationInProgress, readHead } from '../git/head';
import type { Project } from '../git/project';
import { findUncommitted } from '../git/staging';
import { diffTrees, pathsOf } from '../git/tree';
import { requireRecentGit } from '../git/version';
import { requireDrive } from '../process/drives';
import { listed } from '../text/list';
import { loadWork, type Slot } from './work';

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

/** Goes to the branch on which a run is to commit. Says whether that has brought another commit's files. */
export async function enterBranch(project: Project, branch: string | undefined): Promise<boolean> {
  const before = await readHead(project);
  if (branch === undefined || branch === before.branch) return false;
  await switchBranch(project, branch);
  return (await readHead(project)).commit !== before.commit;
}

/** The files that an agent left unfinished, and that a loop of this kind takes up again. */
export async function findUnfinishedFiles(project: Project, slot: Slot): Promise<string[]> {
  const work = await loadWork(project, slot);
  const changes = work ? await diffTrees(project, work.base, work.seen) : [];
  return pathsOf(changes).filter((file) => !work?.userFiles.includes(file));
}
