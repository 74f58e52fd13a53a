import { folderOf } from '../git/branches/worktree';
import { readHead } from '../git/head';
import { advanceCheckedOut, advanceIdle, type Move } from '../merge/advance-base';
import { mergeInto, withCleanCheckout } from '../merge/checkouts';
import { type LockedTree, withTree } from '../run/lifecycle';
import { type Finishing, ownPathsIn } from './prepare';
import { handOver } from './review';

/** The merge of the branch into its base, as a commit that is on no branch. Any `conflicts` have their markers in it. */
export function trialMerge(
  finishing: Finishing,
  baseCommit: string,
): Promise<{ commit: string; conflicts: string[] }> {
  return withCleanCheckout(finishing, baseCommit, [], async (checkout) => {
    const conflicts = await mergeInto(checkout, finishing, ownPathsIn(checkout, finishing).progress);
    return { commit: (await readHead(checkout)).commit ?? baseCommit, conflicts };
  });
}

/**
 * Moves the base on to a merge that has been checked, and brings the review along. Gives the place where files of the
 * user's were kept, if any.
 */
export async function moveBase(
  finishing: Finishing,
  tree: LockedTree,
  commits: Pick<Move, 'base' | 'from' | 'to'>,
): Promise<string | undefined> {
  const { home, source, copied, review } = finishing;
  const folder = await folderOf(home, commits.base);
  const { top, root } = folder ?? home;
  const advance = async ({ project, holderOf }: LockedTree): Promise<string | undefined> => {
    // Only the user's own folder was copied.
    const copiedAt = top === home.top ? Number(copied ?? 0) : 0;
    const work = review.folder && { branch: review.branch, folder: review.folder };
    const move = { ...commits, copiedAt, own: ownPathsIn(project, finishing), stories: review.stories, work };
    const kept = folder && (await advanceCheckedOut(project, move));
    if (!folder) await advanceIdle(project, review.branch, move);
    if (review.folder && review.folder.top !== top) handOver(review, holderOf(project).journal);
    return kept;
  };
  if (top === source.top) return advance(tree);
  return withTree({ cwd: root }, { signal: tree.signal, onEntry: () => undefined }, advance);
}
