import { t } from '@vscode/l10n';
import type { Refusal } from '../git/commit/refusal';
import { descends, type Head, operationInProgress, readHead, sameHead, setHead } from '../git/head';
import { clearStaleLocks } from '../git/locks';
import type { Project } from '../git/project';
import { tryGit } from '../git/run';
import { beforeOf, diffCommits, diffTrees, overlay, pathsOf, type TreeEntry, treeOrEmpty } from '../git/tree';
import type { Turn } from '../guard/turn';
import { withGrace } from '../process/clock';
import { messageFor, type Subject } from '../status/commit-message';
import { listed } from '../text/list';
import type { Checkout } from './checkout';
import { neverCommitted } from './commit-step';

/** A cancel should leave the branch in order, so a quick hook may finish. */
const GRACE_MS = 1500;

/** What an agent did to HEAD. */
type Move =
  | { kind: 'none' }
  | { kind: 'committed' }
  /** It left the branch, or dropped commits from it. With `keepsFiles` the files still build on where it began. */
  | { kind: 'strayed'; to: Head; keepsFiles: boolean };

export async function findMove(project: Project, turn: Turn): Promise<Move> {
  await clearStaleLocks(project, { branch: turn.head.branch, since: turn.since, until: Date.now() });
  const head = await readHead(project);
  if (operationInProgress(project) !== undefined) return { kind: 'strayed', to: head, keepsFiles: false };
  if (sameHead(head, turn.head)) return { kind: 'none' };
  const keepsFiles = await descends(project, head, turn.head);
  return keepsFiles && head.branch === turn.head.branch
    ? { kind: 'committed' }
    : { kind: 'strayed', to: head, keepsFiles };
}

/** Returns HEAD to where the turn began. */
export async function undoMove(project: Project, turn: Turn): Promise<void> {
  const operation = operationInProgress(project);
  if (operation !== undefined) await tryGit(project.top, [operation, '--quit']);
  await setHead(project, turn.head);
}

/**
 * The agent's commits stay, but what they hold beyond its work (the user's files, a flag, a secret) is taken out.
 * Returns what the branch held before, for the paths that are its work.
 */
export async function sortOutCommits(
  checkout: Checkout,
  turn: Turn,
  tree: string,
  keepAsLeft: (parent?: string) => Promise<string>,
): Promise<TreeEntry[]> {
  const { project, own, untracked, holder } = checkout;
  const { commit } = await readHead(project);
  const work = new Set(pathsOf(await checkout.changes(turn.base, tree)));
  const entries = beforeOf(await diffCommits(project, turn.head.commit, commit)).filter(
    ({ path }) => path !== own.paths.progress || untracked.includes(path),
  );
  const foreign = entries.filter(({ path }) => !work.has(path));
  const title = "take out what was not the agent's to commit";
  if (await takeOut(checkout, foreign, { standard: `chore: ${title}`, id: 'ralph', title })) {
    // A hook that runs the tests refuses every commit while the work is unfinished, and hooks are never skipped.
    const ref = await keepAsLeft(commit);
    await undoMove(project, turn);
    holder.journal.warn(
      t`The agent committed files that are not its work, and a commit hook did not let them be taken out. Its commits have moved to ${ref}, and its work is still in the files.`,
    );
    return [];
  }
  const takenOut = pathsOf(foreign).filter((file) => file !== own.paths.plan);
  if (takenOut.length > 0) {
    holder.journal.warn(
      t`The agent committed files that are not its work: ${listed(takenOut)}. A new commit takes them out, but its own commit still holds them. Look at it before you push.`,
    );
  }
  return entries.filter(({ path }) => work.has(path));
}

/**
 * Adds a commit that returns `entries` to the branch, if it does not hold them already. The files stay as they are.
 * If it cannot be made, this returns why.
 */
export async function takeOut(
  checkout: Checkout,
  entries: TreeEntry[],
  subject: Subject,
): Promise<Refusal | undefined> {
  const { project, committer, holder } = checkout;
  if (entries.length === 0) return undefined;
  const { tree, head } = await checkout.look();
  const held = await treeOrEmpty(project, head.commit);
  if ((await diffTrees(project, held, await overlay(project, held, entries))).length === 0) return undefined;
  const spare = [
    ...pathsOf(entries),
    ...(await checkout.uncommitted(tree, head)),
    ...neverCommitted(checkout),
  ];
  const result = await withGrace(holder.signal, GRACE_MS, (signal) =>
    committer.commit({ ...messageFor(holder, { subject }), entries, spare, tag: holder.tag, signal }),
  );
  return result.kind === 'made' ? undefined : result;
}
