import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { descends, type Head, operationInProgress, readHead, sameHead, setHead } from '../git/head';
import { clearStaleLocks } from '../git/locks';
import { tryGit } from '../git/run';
import { diffTrees, overlay, type TreeEntry, treeOrEmpty } from '../git/tree';
import type { Guarded, Turn } from './turn';

/** What an agent did to HEAD. */
export type Move =
  | { kind: 'none' }
  | { kind: 'committed' }
  /** It left the branch, or dropped commits from it. With `keepsFiles` the files still build on where it began. */
  | { kind: 'strayed'; to: Head; keepsFiles: boolean };

export async function findMove({ project }: Guarded, turn: Turn): Promise<Move> {
  await clearStaleLocks(project, { branch: turn.head.branch, since: turn.since, until: Date.now() });
  const head = await readHead(project);
  const operation = operationInProgress(project);
  if (operation !== undefined) return { kind: 'strayed', to: head, keepsFiles: false };
  if (sameHead(head, turn.head)) return { kind: 'none' };
  const keepsFiles = await descends(project, head, turn.head);
  return keepsFiles && head.branch === turn.head.branch
    ? { kind: 'committed' }
    : { kind: 'strayed', to: head, keepsFiles };
}

/** Returns HEAD to where the turn began. */
export async function undoMove({ project }: Guarded, turn: Turn): Promise<void> {
  const operation = operationInProgress(project);
  if (operation !== undefined) await tryGit(project.top, [operation, '--quit']);
  await setHead(project, turn.head);
}

/** For each path that the agent's commits changed, what the branch held before. */
export async function committedOver({ project }: Guarded, turn: Turn): Promise<TreeEntry[]> {
  const now = await treeOrEmpty(project, (await readHead(project)).commit);
  const changes = await diffTrees(project, await treeOrEmpty(project, turn.head.commit), now);
  return changes.map((change) => change.before);
}

/** Adds a commit that returns `entries` to the branch, if it does not hold them already. The files stay as they are. */
export async function takeOut(
  { project, committer, tag }: Guarded,
  entries: TreeEntry[],
  message: string,
): Promise<void> {
  if (entries.length === 0) return;
  const head = await treeOrEmpty(project, (await readHead(project)).commit);
  if ((await diffTrees(project, head, await overlay(project, head, entries))).length === 0) return;
  const result = await committer.commit({ message, entries, tag });
  if (result.kind === 'made') return;
  throw new RalphError(
    'git',
    t`A commit hook refused the commit that takes the agent's changes back out of the branch: ${result.output.slice(-1000)}`,
    t`Put right what the hook reports, then start the loop again.`,
  );
}
