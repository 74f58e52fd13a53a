import { t } from '@vscode/l10n';
import { detectVerifiers } from '../checks/detect';
import { harden } from '../checks/harden';
import type { Config, Verifier } from '../config/config';
import { distinct } from '../config/verifier';
import { RalphError } from '../error';
import { operationInProgress } from '../git/head';
import type { Project } from '../git/project';
import { findUncommitted } from '../git/staging';
import { requirePlan } from '../plan/no-plan';
import { listed } from '../text/list';

/** The verifiers from the configuration, else from the project, and what the user should know about them. */
export async function chooseVerifiers(
  root: string,
  config: Config,
): Promise<{ verifiers: Verifier[]; notices: string[] }> {
  const hardened = (config.verifiers?.length ? config.verifiers : await detectVerifiers(root)).map(harden);
  return {
    verifiers: distinct(hardened.map(({ verifier }) => verifier)),
    notices: hardened.flatMap(({ notice }) => notice ?? []),
  };
}

/** The uncommitted files of a repository that is not in the middle of something. */
export async function requireCalm(project: Project): Promise<string[]> {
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

export const requirePlanFile = requirePlan;
