import { branchExists, switchBranch } from '../git/branches/branch';
import { writeBranchNotes } from '../git/branches/notes';
import { readHead } from '../git/head';
import type { Project } from '../git/project';

/** Goes to the branch on which a run is to commit. Says whether that has brought another commit's files. */
export async function enterBranch(project: Project, branch: string | undefined): Promise<boolean> {
  const before = await readHead(project);
  if (branch === undefined || branch === before.branch) return false;
  const isNew = !(await branchExists(project, branch));
  await switchBranch(project, branch);
  if (isNew) await writeBranchNotes(project, branch, { base: before.branch });
  return (await readHead(project)).commit !== before.commit;
}
