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
  { commit, parent, entries, ...how }: Remake,
): Promise<{ twin: string } | { output: string }> {
  const { top } = project;
  const object = await git(top, ['cat-file', 'commit', commit]);
  const input = `${object.slice(object.indexOf('\n\n') + 2)}\n`;
  const tree = await overlay(project, `${commit}^{tree}`, entries);
  const signs = await signsCommits(project);
  const command = [
    'git',
    'commit-tree',
    ...(signs ? ['--gpg-sign'] : []),
    ...(parent ? ['-p', parent] : []),
    tree,
  ];
  const { exitCode, stdoutTail, tail } = await unconfined(() =>
    // Only signing can take long, and a cancel must not cost a commit that is made.
    runProcess({
      ...how,
      command,
      cwd: top,
      input,
      timeoutMs: TIME_LIMIT_MS,
      signal: signs ? how.signal : undefined,
    }),
  );
  if (exitCode !== 0 && !signs) throw gitFailure('commit-tree', tail);
  const twin = exitCode === 0 ? stdoutTail.trim() : undefined;
  const next = twin ?? parent;
  await git(top, [
    'update-ref',
    '-m',
    'ralph-loop: remake',
    ...(next ? ['HEAD', next] : ['-d', 'HEAD']),
    commit,
  ]);
  return twin ? { twin } : { output: plain(tail).trim() };
}
