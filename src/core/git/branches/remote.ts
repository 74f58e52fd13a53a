import { t } from '@vscode/l10n';
import fs from 'node:fs';
import path from 'node:path';
import { RalphError } from '../../error';
import { isConfining, unconfined } from '../../process/confinement';
import { runProcess } from '../../process/run';
import { plain } from '../../text/plain';
import type { Project } from '../project';
import { git, gitAnswer, TIME_LIMIT_MS } from '../run';

/** Where `git push` would send the branch. */
export async function remoteFor({ top }: Project, branch: string): Promise<string> {
  const remotes = (await git(top, ['remote'])).split('\n').filter(Boolean);
  const keys = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  const named = await Promise.all(keys.map((key) => gitAnswer(top, ['config', '--', key])));
  const remote = [...named, 'origin', ...remotes].find((name) => name && remotes.includes(name));
  if (remote !== undefined) return remote;
  throw new RalphError(
    'git',
    t`This repository has no remote to push to.`,
    t`Add one with "git remote add origin URL", or merge the branch here instead.`,
  );
}

interface Push {
  remote: string;
  branch: string;
  commit: string;
}

/** Pushes one commit as `branch`, never by force. It is no plumbing: a hook may take minutes, and can be cancelled. */
export async function pushBranch({ top }: Project, push: Push, signal: AbortSignal): Promise<void> {
  const { remote, branch, commit } = push;
  const how = { cwd: top, env: { LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' }, timeoutMs: TIME_LIMIT_MS, signal };
  // The push needs the keys that a sandbox hides, and its hook may call what the agent wrote, so they run apart.
  const hook = isConfining() ? await prePushHook(top, push) : undefined;
  const vetted = hook && (await runProcess({ ...how, ...hook }));
  const options = ['--no-follow-tags', ...(isConfining() ? ['--no-verify'] : [])];
  const command = ['git', 'push', ...options, '--', remote, `${commit}:refs/heads/${branch}`];
  const { exitCode, tail } =
    vetted && vetted.exitCode !== 0 ? vetted : await unconfined(() => runProcess({ ...how, command }));
  signal.throwIfAborted();
  if (exitCode === 0) return;
  const said = plain(tail).replace(/^hint:.*\n?/gm, '');
  throw new RalphError(
    'git',
    t`The push to ${remote} was refused: ${said.trim().slice(-1000)}`,
    /\((fetch first|non-fast-forward)\)/.test(said)
      ? t`The branch there has commits that yours lacks, and a push is never forced. Pull them into ${branch}, then try again.`
      : t`Make sure that you may push to ${remote}, and that "git push" asks no question. Then try again.`,
  );
}

/** The hook as git would call it, unless there is none or the commit is pushed already. */
async function prePushHook(
  top: string,
  { remote, branch, commit }: Push,
): Promise<{ command: string[]; input: string } | undefined> {
  const hook = path.resolve(top, await git(top, ['rev-parse', '--git-path', 'hooks/pre-push']));
  const pushed = await gitAnswer(top, ['rev-parse', '--verify', `refs/remotes/${remote}/${branch}`]);
  const isExecutable = ((fs.statSync(hook, { throwIfNoEntry: false })?.mode ?? 0) & 0o111) !== 0;
  if (!isExecutable || pushed === commit) return undefined;
  const ref = `refs/heads/${branch}`;
  return {
    command: [hook, remote, await git(top, ['remote', 'get-url', '--push', '--', remote])],
    input: `${ref} ${commit} ${ref} ${pushed ?? commit.replace(/./g, '0')}\n`,
  };
}
