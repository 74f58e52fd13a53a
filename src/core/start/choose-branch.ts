import type { Config } from '../config/config';
import { branchExists, checkBranchName, isDefaultBranch } from '../git/branches/branch';
import { readHead } from '../git/head';
import type { Project } from '../git/project';
import { timeStamp } from '../process/clock';

/** Where a loop that commits does so. Undefined on a detached HEAD, where it stays. `plan` is a story loop's. */
export async function chooseBranch(
  project: Project,
  config: Config,
  plan?: { branchName?: string },
): Promise<string | undefined> {
  const { branch } = await readHead(project);
  if (config.branch === 'current') return branch;
  const named = config.branch === 'auto' ? plan?.branchName : config.branch;
  if (named !== undefined) {
    await checkBranchName(project, named, config.branch === 'auto' ? 'plan' : 'config');
    return named;
  }
  return plan && branch !== undefined && (await isDefaultBranch(project, branch))
    ? newBranchName(project)
    : branch;
}

async function newBranchName(project: Project): Promise<string> {
  // Git cannot have both a branch named ralph and branches below it.
  const separator = (await branchExists(project, 'ralph')) ? '-' : '/';
  const first = `ralph${separator}${timeStamp().slice(0, -2)}`;
  for (let count = 1; ; count++) {
    const name = count === 1 ? first : `${first}-${count}`;
    if (!(await branchExists(project, name))) return name;
  }
}
