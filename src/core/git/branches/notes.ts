import { branchExists, isDefaultBranch } from './branch';
import type { Project } from '../project';
import { git, gitAnswer } from '../run';

/** What is known of a branch that the loop made. It is in git's settings for it, and so is renamed and deleted with it. */
export interface BranchNotes {
  /** The branch that it began from. */
  base?: string;
  /** When the user's uncommitted files were copied into its worktree, in epoch milliseconds. */
  copied?: string;
  /** The commit whose merge left conflict markers in it. */
  conflict?: string;
}

const keyFor = (branch: string, note: string): string => `branch.${branch}.ralph-${note}`;

export async function writeBranchNotes({ top }: Project, branch: string, notes: BranchNotes): Promise<void> {
  for (const [note, value] of Object.entries<string | undefined>({ ...notes }))
    if (value !== undefined) await git(top, ['config', '--', keyFor(branch, note), value]);
}

export async function readBranchNotes(project: Project, branch: string): Promise<BranchNotes> {
  const [base, copied, conflict] = await Promise.all(
    ['base', 'copied', 'conflict'].map((note) =>
      gitAnswer(project.top, ['config', '--', keyFor(branch, note)]),
    ),
  );
  const isKnown = base !== undefined && (await branchExists(project, base));
  return { base: isKnown ? base : await likelyBase(project, branch), copied, conflict };
}

/** Of a branch that somebody else made: the one from which it was first entered, else the default one. */
async function likelyBase(project: Project, branch: string): Promise<string | undefined> {
  if (await isDefaultBranch(project, branch)) return undefined;
  const moves = (await gitAnswer(project.top, ['reflog', '--format=%gs', 'HEAD', '--'])) ?? '';
  const from = [...moves.matchAll(/^checkout: moving from (\S+) to (\S+)$/gm)].findLast(
    ([, , to]) => to === branch,
  )?.[1];
  if (from !== undefined && from !== branch && (await branchExists(project, from))) return from;
  const names = await git(project.top, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']);
  for (const name of names.split('\n')) if (await isDefaultBranch(project, name)) return name;
  return undefined;
}
