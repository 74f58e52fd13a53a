import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { isInTree } from '../git/files';
import { changedFiles } from '../git/history';
import { afterOf, beforeOf, pathsOf, transplant, type TreeChange } from '../git/tree';
import { listed } from '../text/list';
import type { Checkout } from './checkout';
import type { CommitProposal } from './commit-step';
import { commitReopening } from './commit-work';
import { beginStep, endStep } from './steps';
import { saveWork, type Work } from './work';

const filesKeptIn = async ({ project, own }: Checkout, ref: string): Promise<string[]> =>
  pathsOf(await changedFiles(project, ref)).filter((file) => !own.all.includes(file));

/** Makes the work that `ref` keeps this work, in place of an agent's turn, unless there are `conflicts`. */
export async function bringIn(
  checkout: Checkout,
  known: Work,
  ref: string,
): Promise<{ work: Work; conflicts: string[] }> {
  const { project, snapshots, own } = checkout;
  const merged = await transplant(project, { from: `${ref}^`, to: ref, onto: known.seen, except: own.all });
  if (merged.kind === 'conflict') return { work: known, conflicts: merged.files };
  const changes = await checkout.changes(known.seen, merged.tree);
  const overlooked = new Set(await checkout.overlooked(known.head));
  // Whatever stands where the snapshot has nothing is ignored, and so is kept nowhere.
  const isTaken = ({ path, kind }: TreeChange): boolean =>
    overlooked.has(path) ||
    (kind === 'added' &&
      isInTree(checkout.resolve(path)) &&
      !fs.lstatSync(checkout.resolve(path)).isDirectory());
  if (changes.some(isTaken)) return { work: known, conflicts: pathsOf(changes.filter(isTaken)) };

  // A crash half-way must not leave these files looking like the user's.
  beginStep(checkout, 'swap', { entries: beforeOf(changes) });
  await snapshots.write(afterOf(changes));
  // The user may have applied a part of it by hand.
  const adopted = await filesKeptIn(checkout, ref);
  const work = { ...known, seen: merged.tree, adopted };
  await saveWork(project, work, known);
  endStep(project, 'swap');
  return { work, conflicts: [] };
}

/** Reverts the work that `commitish` holds, in a new commit that opens its story again. */
export async function revertStory(
  checkout: Checkout,
  commitish: string,
  proposal: CommitProposal,
): Promise<void> {
  const { project, own } = checkout;
  const { tree, head } = await checkout.look();
  const reverted = await transplant(project, {
    from: commitish,
    to: `${commitish}^`,
    onto: tree,
    except: own.all,
  });
  if (reverted.kind === 'conflict') {
    throw new RalphError(
      'git',
      t`Story ${proposal.subject.id} cannot be undone by itself: later work changed the same lines in ${listed(reverted.files)}`,
      t`Undo the later stories first, or revert it by hand.`,
    );
  }
  const uncommitted = new Set([
    ...(await checkout.uncommitted(tree, head)),
    ...(await checkout.overlooked(head)),
  ]);
  // Also one that the user has put back by hand already: the commit would lack that.
  const touched = await filesKeptIn(checkout, commitish);
  const dirty = touched.filter((file) => uncommitted.has(file));
  if (dirty.length > 0) {
    throw new RalphError(
      'git',
      t`These files have uncommitted changes: ${listed(dirty)}`,
      t`Commit them or put them aside, then try again.`,
    );
  }
  await checkout.keep('before-undo', 'The files before an undo', tree);
  await commitReopening(checkout, proposal, await checkout.changes(tree, reverted.tree));
  await checkout.holder.afterRewrite?.(project, touched);
}
