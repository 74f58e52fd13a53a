import { t } from '@vscode/l10n';
import { operationInProgress } from '../../git/head';
import { LOOP_IDENTITY } from '../../git/kept';
import { git, gitAnswer } from '../../git/run';
import { requireRecentGit } from '../../git/version';
import { findProject } from '../../journal/locate';
import { requireDrive } from '../../process/drives';
import { runProcess } from '../../process/run';
import { oneLine } from '../../text/plain';
import type { Finding } from './finding';
import { withScratchFolder } from '../scratch';

const topic = 'Git';
/** Time enough to answer a passphrase's dialog. */
const SIGNING_MS = 60_000;

export async function examineGit(cwd: string, signal?: AbortSignal): Promise<Finding[]> {
  const version = await requireRecentGit(cwd);
  const project = findProject(cwd);
  requireDrive(project.root);
  // Git refuses a repository that another user owns, and says how to allow it.
  await git(project.top, ['rev-parse', '--git-dir']);
  const findings: Finding[] = [{ topic, state: 'ok', text: t`git ${version} works in ${project.top}.` }];
  const operation = operationInProgress(project);
  if (operation) {
    const remedy = t`Finish it, or run "git ${operation} --abort".`;
    findings.push({ topic, state: 'error', text: t`A git ${operation} is in progress.`, remedy });
  }
  const knowsUser = await gitAnswer(project.top, ['var', 'GIT_AUTHOR_IDENT']);
  if (!knowsUser) {
    findings.push({
      topic,
      state: 'warning',
      text: t`git does not know who you are, so commits will be by "Ralph Loop".`,
      remedy: t`Set user.name and user.email with "git config".`,
    });
  }
  if ((await gitAnswer(project.top, ['config', '--type=bool', 'commit.gpgSign'])) === 'true')
    findings.push(await trySigning(project.top, knowsUser ? {} : LOOP_IDENTITY, signal));
  return findings;
}

/** Signs an empty commit as a run would, with no terminal, and stores it outside the repository. */
function trySigning(top: string, identity: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Finding> {
  return withScratchFolder(async (objects) => {
    const env = { ...identity, GIT_OBJECT_DIRECTORY: objects };
    const tree = await git(top, ['mktree'], { env, input: '' });
    const command = ['git', 'commit-tree', '--gpg-sign', '-m', 'ralph-loop doctor', tree];
    const { end, exitCode, tail } = await runProcess({
      command,
      cwd: top,
      env,
      timeoutMs: SIGNING_MS,
      signal,
    });
    if (end === 'exited' && exitCode === 0) {
      const remedy = t`If the key has a passphrase, see that it stays unlocked for the whole run.`;
      return { topic, state: 'ok', text: t`Commits can be signed.`, remedy };
    }
    return {
      topic,
      state: 'error',
      text: `${t`Commits cannot be signed without you.`} ${oneLine(tail, 400)}`.trimEnd(),
      remedy: t`Correct or unlock the signing key, or run "git config commit.gpgSign false" in this repository.`,
    };
  });
}
