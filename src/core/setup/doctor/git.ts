import { t } from '@vscode/l10n';
import { signsCommits } from '../../git/commit/remake';
import { LOOP_IDENTITY } from '../../git/kept';
import { requireCalm, requireRecentGit } from '../../git/require-state';
import { git, gitAnswer } from '../../git/run';
import { findProject } from '../../journal/locate';
import { runProcess } from '../../process/run';
import { oneLine } from '../../text/plain';
import { failed, fault, type Finding, ok, warning } from './finding';
import { withScratchFolder } from '../../process/scratch';

const topic = 'Git';
/** Time enough to answer a passphrase's dialog. */
const SIGNING_MS = 60_000;

export async function examineGit(cwd: string, signal?: AbortSignal): Promise<Finding[]> {
  const version = await requireRecentGit(cwd);
  const project = findProject(cwd);
  // Git refuses a repository that another user owns, and says how to allow it.
  await git(project.top, ['rev-parse', '--git-dir']);
  const findings = [ok(topic, t`git ${version} works in ${project.top}.`)];
  await requireCalm(project).catch((error: unknown) => findings.push(failed(topic, error)));
  const knowsUser = await gitAnswer(project.top, ['var', 'GIT_AUTHOR_IDENT']);
  if (!knowsUser) {
    const text = t`git does not know who you are, so commits will be by "Ralph Loop".`;
    findings.push(warning(topic, text, t`Set user.name and user.email with "git config".`));
  }
  if (await signsCommits(project))
    findings.push(await trySigning(project.top, knowsUser ? {} : LOOP_IDENTITY, signal));
  return findings;
}

/** Signs an empty commit as a run would, with no terminal, and stores it outside the repository. */
function trySigning(top: string, identity: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Finding> {
  return withScratchFolder(async (objects) => {
    const env = { ...identity, GIT_OBJECT_DIRECTORY: objects };
    const tree = await git(top, ['mktree'], { env, input: '' });
    const command = ['git', 'commit-tree', '--gpg-sign', '-m', 'ralph-loop doctor', tree];
    const { exitCode, tail } = await runProcess({ command, cwd: top, env, timeoutMs: SIGNING_MS, signal });
    if (exitCode === 0) {
      const remedy = t`If the key has a passphrase, see that it stays unlocked for the whole run.`;
      return ok(topic, t`Commits can be signed.`, remedy);
    }
    const remedy = t`Correct or unlock the signing key, or run "git config commit.gpgSign false" in this repository.`;
    const text = `${t`Commits cannot be signed without you.`} ${oneLine(tail, 400)}`;
    return fault(topic, text.trimEnd(), remedy);
  });
}
