import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import { resolveCommit } from '../history';
import { porcelain } from '../porcelain';
import type { Project } from '../project';
import { git, gitAnswer, tryGit } from '../run';

/** The remote's default branch, or `main` or `master` where no remote names one. */
export async function isDefaultBranch({ top }: Project, branch: string): Promise<boolean> {
  const args = ['for-each-ref', '--count=1', '--format=%(symref:lstrip=3)', 'refs/remotes/*/HEAD'];
  const remote = await gitAnswer(top, args);
  return remote ? branch === remote : ['main', 'master'].includes(branch);
}

export async function checkBranchName(
  { top }: Project,
  name: string,
  source: 'plan' | 'config',
): Promise<void> {
  const special = /^(-|HEAD$|@$)|\0/.test(name);
  if (!special && (await tryGit(top, ['check-ref-format', `refs/heads/${name}`])).ok) return;
  throw new RalphError(
    source,
    t`${JSON.stringify(name)} cannot be the name of a branch.`,
    source === 'plan'
      ? t`Set "branchName" in the plan to a name such as "ralph/orders".`
      : t`Set "branch" to "auto", "current" or a name such as "ralph/orders".`,
  );
}

export const branchExists = async (project: Project, name: string): Promise<boolean> =>
  (await resolveCommit(project, `refs/heads/${name}`)) !== undefined;

/** Goes to the branch, which is made here if it is new. Git refuses if that would overwrite any file of the user's. */
export async function switchBranch(project: Project, name: string): Promise<void> {
  if (await branchExists(project, name)) {
    await porcelain(project.top, 'switch', (client) => client.raw(['switch', '--no-overwrite-ignore', name]));
  } else {
    await git(project.top, ['switch', '--quiet', '--no-track', '--create', name]);
  }
}
