import { unconfined } from '../../process/confinement';
import { runProcess } from '../../process/run';
import { plain } from '../../text/plain';
import type { Project } from '../project';
import { git, gitAnswer, gitFailure, TIME_LIMIT_MS } from '../run';
import { overlay, type TreeEntry } from '../tree';

export const signsCommits = async ({ top }: Project): Promise<boolean> =>
  (await gitAnswer(top, ['config', '--type=bool', 'commit.gpgSign'])) === 'true';

interface Remake {
  /** HEAD, which the loop has just made. */
  commit: string;
  parent?: string;
  /** What its twin holds instead. */
  entries: TreeEntry[];
  env: NodeJS.ProcessEnv;
  tag: string;
  signal?: AbortSignal;
}

/**
 * Puts a twin in the place of a commit. No hook runs, so it can be signed outside the sandbox, which hides the keys.
 * If that fails, the commit is taken back.
 */
export async function remake(
  project: Project,
  { commit, parent, entries, env, tag, signal }: Remake,
): Promise<{ twin: string } | { output: string }> {
  const { top } = project;
  const object = await git(top, ['cat-file', 'commit', commit]);
  const input = `${object.slice(object.indexOf('\n\n') + 2)}\n`;
  const tree = await overlay(project, `${commit}^{tree}`, entries);
  const signs = await signsCommits(project);
  const options = [...(signs ? ['--gpg-sign'] : []), ...(parent ? ['-p', parent] : [])];
  const command = ['git', 'commit-tree', ...options, tree];
  // Only signing can take long, and a cancel must not cost a commit that is made.
  const limits = { timeoutMs: TIME_LIMIT_MS, signal: signs ? signal : undefined };
  const made = await unconfined(() => runProcess({ command, cwd: top, env, input, tag, ...limits }));
  if (made.exitCode !== 0 && !signs) throw gitFailure('commit-tree', made.tail);
  const twin = made.exitCode === 0 ? made.stdoutTail.trim() : undefined;
  const next = twin ?? parent;
  const move = next ? ['HEAD', next] : ['-d', 'HEAD'];
  await git(top, ['update-ref', '-m', 'ralph-loop: remake', ...move, commit]);
  return twin ? { twin } : { output: plain(made.tail).trim() };
}
