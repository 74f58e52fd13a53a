import type { CommitResult } from '../git/commit';
import { descends, type Head, operationInProgress, readHead, sameHead, setHead } from '../git/head';
import { clearStaleLocks } from '../git/locks';
import { tryGit } from '../git/run';
import { diffTrees, overlay, type TreeEntry, treeOrEmpty } from '../git/tree';
import type { Guarded, Turn } from './turn';

const GRACE_MS = 1500;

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

/**
 * Adds a commit that returns `entries` to the branch, if it does not hold them already. The files stay as they are.
 * If a hook refuses, it returns what the hook said.
 */
export async function takeOut(
  { project, committer, tag, signal }: Guarded,
  entries: TreeEntry[],
  message: string,
): Promise<string | undefined> {
  if (entries.length === 0) return undefined;
  const head = await treeOrEmpty(project, (await readHead(project)).commit);
  if ((await diffTrees(project, head, await overlay(project, head, entries))).length === 0) return undefined;
  const commit = (limit?: AbortSignal): Promise<CommitResult> =>
    committer.commit({ message, entries, spare: entries.map(({ path }) => path), tag, signal: limit });
  const result = await (signal && committer.hasHooks() ? withGrace(signal, commit) : commit());
  return result.kind === 'refused' ? result.output : undefined;
}

/** A cancel should leave the branch in order, so a quick hook may finish. */
async function withGrace<T>(signal: AbortSignal, use: (later: AbortSignal) => Promise<T>): Promise<T> {
  const later = new AbortController();
  const countDown = (): void => void setTimeout(() => later.abort(), GRACE_MS).unref();
  if (signal.aborted) countDown();
  signal.addEventListener('abort', countDown);
  try {
    return await use(later.signal);
  } finally {
    signal.removeEventListener('abort', countDown);
  }
}
