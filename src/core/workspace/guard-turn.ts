import { t } from '@vscode/l10n';
import { filesOf } from '../git/files';
import { keep } from '../git/kept';
import { overlookedIn, restoreStaging, stagingChanged } from '../git/staging';
import { beforeOf, diffTrees, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { findDiscarded } from '../guard/discarded';
import { forbiddenBy } from '../guard/fence';
import type { Turn } from '../guard/turn';
import { findIgnoredSource } from '../guard/uncommittable';
import { findUsersSaves } from '../journal/users-saves';
import { newNotes } from '../prompt/progress';
import { decodeText } from '../text/decode';
import { listed } from '../text/list';
import type { Arrival } from './candidate';
import type { Checkout } from './checkout';
import { dissolveNewRepositories, nestedWorkOf } from './guard-git-state';
import { findMove, sortOutCommits, undoMove } from './guard-history';

interface Guarded extends Omit<Arrival, 'ticked'> {
  /** The working tree once the guard has done its work. */
  tree: string;
  /** What the branch held before the agent's own commits, for the paths that are its work. */
  committed: TreeEntry[];
  uncommittable: string[];
  /** What stood in the files that the user saved meanwhile. */
  beforeSaves: TreeEntry[];
}

/** Deals with the plan. `apply` is called once the agent's version is safe. */
export interface PlanRuling {
  putBack: boolean;
  apply(): Promise<void>;
}

/**
 * Finds what the agent changed, and puts back what it may not. After a crash half-way, it can simply run again.
 * `hidden` is the ignored source of its earlier turns.
 */
export async function guardTurn(
  checkout: Checkout,
  turn: Turn,
  hidden: string[],
  plan?: PlanRuling,
): Promise<Guarded> {
  const { project, snapshots, own } = checkout;
  const { journal } = checkout.holder;
  const move = await findMove(project, turn);
  const { left, uncommittable } = await snapshotTurn(checkout, turn, hidden);
  const changes = await diffTrees(project, turn.tree, left);
  const isForbidden = forbiddenBy(turn);
  const isOffLimits = ({ path }: TreeChange): boolean => own.all.includes(path) || isForbidden(path);
  const isNotes = ({ path }: TreeChange): boolean => path === own.paths.plan || path === own.paths.progress;
  const saved = new Set(pathsOf(await findUsersSaves(project, turn, left, isOffLimits)));
  const theirs = changes.filter((change) => !isNotes(change) && !saved.has(change.path));
  const forbidden = theirs.filter(isOffLimits);
  const undoesAll = move.kind === 'strayed' && !move.keepsFiles;
  const allowed = theirs.filter((change) => !isOffLimits(change));
  const discarded = undoesAll ? [] : await findDiscarded(project, turn, allowed);
  const overlooked = new Set(overlookedIn(turn.staging));
  const undone = undoesAll
    ? theirs
    : [...forbidden, ...discarded, ...allowed.filter(({ path }) => overlooked.has(path))];
  const files = [
    ...new Set([...pathsOf(undone), ...(plan?.putBack && own.paths.plan ? [own.paths.plan] : [])]),
  ];

  const ref = journal.newRef('put-back');
  const keepAsLeft = async (parent?: string): Promise<string> => {
    await keep(project, { tree: left, ref, parents: [parent], message: 'The files as the agent left them' });
    return ref;
  };
  if (move.kind === 'strayed') await keepAsLeft(move.to.commit);
  else if (files.length > 0) await keepAsLeft(turn.head.commit);
  await snapshots.write(beforeOf(undone));
  const progress = changes.find(({ path }) => path === own.paths.progress);
  const earlier = progress && (await filesOf(project, turn.tree, [progress.before]).read(progress.path));
  if (progress) own.tidyProgress(earlier);
  const noted = progress ? decodeText(earlier ?? Buffer.alloc(0)) : own.readProgress();
  await plan?.apply();
  if (move.kind === 'strayed') await undoMove(project, turn);
  const tree = undone.length > 0 || progress || plan ? await snapshots.take() : left;

  if (files.length > 0) journal.warn(t`Put back: ${listed(files)}. What stood there is kept in ${ref}`);
  if (discarded.length > 0) {
    journal.warn(
      t`The agent may not discard your uncommitted work in ${listed(pathsOf(discarded))}. If that is what the work needs, discard or commit it yourself.`,
    );
  }
  const committed = move.kind === 'committed' ? await sortOutCommits(checkout, turn, tree, keepAsLeft) : [];
  if (move.kind !== 'none' || stagingChanged(project, turn.staging))
    await restoreStaging(project, turn.staging);

  const details = [
    ...(move.kind === 'strayed'
      ? [t`The agent left the branch, rewrote earlier commits, or left a merge unfinished.`]
      : []),
    ...forbidden.map(({ path }) => t`${path} may not be changed.`),
  ];
  return {
    tree,
    committed,
    uncommittable,
    beforeSaves: beforeOf(
      (await findUsersSaves(project, turn, tree, isOffLimits)).filter((one) => !isNotes(one)),
    ),
    obstacle: details.length > 0 ? { code: 'forbidden', details } : undefined,
    findings: files.length > 0 ? [{ kind: 'put-back', files, ref, discarded: pathsOf(discarded) }] : [],
    notes: progress || plan ? newNotes(noted, own.readProgress()) : [],
    acted: theirs.length + uncommittable.length > 0 || move.kind === 'strayed',
    progressed: uncommittable.length + (await checkout.changes(turn.tree, tree)).length > 0,
  };
}

/** The tree as the agent left it, and what it wrote that no snapshot holds. */
async function snapshotTurn(
  checkout: Checkout,
  turn: Turn,
  hidden: string[],
): Promise<{ left: string; uncommittable: string[] }> {
  const { project, snapshots } = checkout;
  await snapshots.followOn(turn.tree, turn.base);
  let left = await snapshots.take();
  if (turn.git && dissolveNewRepositories(checkout, turn.git, turn.since)) left = await snapshots.take();
  // Source in a folder that is ignored no longer is work like any other.
  const withheld = snapshots.leftOutAs('withheld');
  const freed = [
    ...findIgnoredSource(project.root, withheld, turn.since),
    ...hidden.filter((file) => withheld.includes(file)),
  ];
  if (freed.length > 0) left = await snapshots.admit(freed);

  const unseen = [...snapshots.leftOutAs('ignored'), ...snapshots.leftOutAs('withheld')];
  const nested = turn.git ? Object.entries(await nestedWorkOf(checkout)) : [];
  const changed = nested
    .filter(([folder, digest]) => turn.git?.nestedWork[folder] !== digest)
    .map(([folder]) => folder);
  return { left, uncommittable: [...findIgnoredSource(project.root, unseen, turn.since), ...changed] };
}
