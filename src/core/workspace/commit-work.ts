import type { CommitResult } from '../git/commit/commit';
import { type Refusal, refusalError } from '../git/commit/refusal';
import { readHead, sameHead } from '../git/head';
import { isAsRecorded } from '../git/staging';
import { afterOf, beforeOf, isAbsent, overlay, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { isFirstGuide } from '../prompt/guide';
import { absorbEdits } from './absorb-edits';
import type { Checkout } from './checkout';
import { type CommitProposal, confirm, propose, withdraw } from './commit-step';
import type { Steps } from './steps';
import { putBack } from './swap';
import { withCommitted, type Work } from './work';

type Committed = { work: Work } &
  /**
   * After `changed`, what is there now has to be checked: a hook has changed the files, or somebody has moved the
   * branch. What was `made` is complete once it has been confirmed.
   */
  (
    | { kind: 'made' | 'changed'; made?: { commit: string; step: Steps['commit'] } }
    | { kind: 'refused'; refusal: Refusal }
  );

/**
 * Commits the checked snapshot less the user's uncommitted files. A commit that a hook has changed is taken back. If
 * that has happened before, the hook changes it every time: then it is left standing, to be checked as it is.
 */
export async function commitWork(
  checkout: Checkout,
  work: Work,
  proposal: CommitProposal,
  isAgain: boolean,
): Promise<Committed> {
  const { project, holder } = checkout;
  if (!sameHead(await readHead(project), work.head)) return { kind: 'changed', work };
  const { files, entries, spare } = await contentsOf(checkout, work);
  const { step, result } = await propose(checkout, proposal, { files, entries, spare, verified: work.seen });
  const made = result.kind === 'made' ? result : undefined;
  const rewritten = await findRewritten(checkout, work, files, made);
  const isOvertaken = result.kind === 'overtaken' || (made !== undefined && made.parent !== work.head.commit);

  if (made && !isOvertaken && (isAgain || rewritten.length === 0)) {
    if (rewritten.length > 0) await alignWith(checkout, made.commit, work, rewritten);
    const tree = rewritten.length > 0 ? await checkout.snapshots.take() : work.seen;
    const joined = (await checkout.changes(work.seen, tree)).filter(({ path }) => rewritten.includes(path));
    const after: Work = {
      ...withCommitted(work, beforeOf(await checkout.changes(made.parent, made.commit))),
      seen: await overlay(project, work.seen, afterOf(joined)),
      head: { ...work.head, commit: made.commit },
    };
    return { kind: joined.length > 0 ? 'changed' : 'made', work: after, made: { commit: made.commit, step } };
  }

  await withdraw(checkout, step, made?.commit);
  holder.signal.throwIfAborted();
  if (result.kind === 'refused' && (isAgain || rewritten.length === 0 || result.over !== 'files'))
    return { kind: 'refused', refusal: result, work };
  // What a hook added to the commit is part of the work, and is committed or parked with it.
  return {
    kind: 'changed',
    work: await absorbEdits(checkout, work, new Map(rewritten.map((file) => [file, true]))),
  };
}

async function contentsOf(
  checkout: Checkout,
  work: Work,
): Promise<{ files: string[]; entries: TreeEntry[]; spare: string[] }> {
  const agents = new Set([...pathsOf(await checkout.changes(work.base, work.seen)), ...(work.adopted ?? [])]);
  const overlooked = await checkout.overlooked(work.head);
  const isUsers = (file: string): boolean => !agents.has(file) && !isFirstGuide(checkout.project.root, file);
  const spare = new Set([...work.userFiles.filter(isUsers), ...overlooked]);
  return {
    files: pathsOf(await checkout.changes(work.head.commit, work.seen)).filter((file) => !spare.has(file)),
    // A file of the user's that an earlier attempt committed, and that the work no longer touches.
    entries: work.committed.filter(({ path }) => spare.has(path)),
    spare: [...spare],
  };
}

/** Whether there is anything of the work that the branch does not have yet. */
export async function hasUncommittedWork(checkout: Checkout, work: Work): Promise<boolean> {
  const uncommitted = new Set(await checkout.uncommitted(work.seen, work.head));
  return (await contentsOf(checkout, work)).files.some((file) => uncommitted.has(file));
}

/** The files of the commit that may not be as they were checked, because of a hook or a save at that very moment. */
async function findRewritten(
  checkout: Checkout,
  work: Work,
  files: string[],
  made?: Extract<CommitResult, { kind: 'made' }>,
): Promise<string[]> {
  const given = new Set(files);
  const unlike = async (tree: string): Promise<string[]> =>
    pathsOf(await checkout.changes(work.seen, tree)).filter((file) => given.has(file));
  // Where git converts line ends, only the disk can tell.
  if (made && !(await checkout.hooks.runAtCommit()) && (await unlike(made.commit)).length === 0) return [];
  const altered = pathsOf(made?.altered ?? []).filter((file) => !checkout.own.all.includes(file));
  return [...new Set([...altered, ...(await unlike(await checkout.snapshots.take()))])];
}

/** Makes `files` on disk what the commit holds. A hook may have changed only the one or only the other. */
async function alignWith(checkout: Checkout, commit: string, work: Work, files: string[]): Promise<void> {
  const entries: TreeEntry[] = [];
  for (const { path, before, after } of await checkout.changes(await checkout.snapshots.take(), commit)) {
    if (!files.includes(path)) continue;
    if (isAbsent(before) || !(await isAsRecorded(checkout.project, before, commit))) entries.push(after);
  }
  await putBack(checkout, entries, work.seen);
}

/** A commit that needs no checks: it opens a story again and, given `changes`, takes its code out. */
export async function commitReopening(
  checkout: Checkout,
  proposal: CommitProposal,
  changes: TreeChange[] = [],
): Promise<void> {
  const { tree, head } = await checkout.look();
  const spare = await checkout.uncommitted(tree, head);
  const { step, result } = await propose(checkout, proposal, { files: pathsOf(changes), spare, changes });
  if (result.kind === 'made') return confirm(checkout, step, result.commit);
  await withdraw(checkout, step);
  checkout.holder.signal.throwIfAborted();
  throw refusalError(result);
}
