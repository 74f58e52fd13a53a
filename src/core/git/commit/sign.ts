import { unconfined } from '../../process/confinement';
import { runProcess } from '../../process/run';
import { plain } from '../../text/plain';
import type { Project } from '../project';
import { git, gitAnswer, TIME_LIMIT_MS } from '../run';

export const signsCommits = async ({ top }: Project): Promise<boolean> =>
  (await gitAnswer(top, ['config', '--type=bool', 'commit.gpgSign'])) === 'true';

interface Unsigned {
  /** HEAD, which the loop has just made. */
  commit: string;
  parent?: string;
  identity: NodeJS.ProcessEnv;
  tag: string;
  signal?: AbortSignal;
}

/**
 * Puts a signed twin in the place of a commit that was made in the sandbox, where the keys are hidden from its hooks.
 * If that fails, the commit is taken back.
 */
export async function signOutside(
  { top }: Project,
  { commit, parent, identity, tag, signal }: Unsigned,
): Promise<{ signed: string } | { output: string }> {
  const object = await git(top, ['cat-file', 'commit', commit]);
  const parents = parent === undefined ? [] : ['-p', parent];
  const { exitCode, stdoutTail, tail } = await unconfined(() =>
    runProcess({
      command: ['git', 'commit-tree', '--gpg-sign', ...parents, `${commit}^{tree}`],
      cwd: top,
      env: identity,
      input: `${object.slice(object.indexOf('\n\n') + 2)}\n`,
      timeoutMs: TIME_LIMIT_MS,
      tag,
      signal,
    }),
  );
  const signed = exitCode === 0 ? stdoutTail.trim() : undefined;
  const next = signed ?? parent;
  await git(top, [
    'update-ref',
    '-m',
    'ralph-loop: sign',
    ...(next ? ['HEAD', next] : ['-d', 'HEAD']),
    commit,
  ]);
  return signed ? { signed } : { output: plain(tail).trim() };
}
