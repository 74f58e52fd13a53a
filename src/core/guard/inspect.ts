import { t } from '@vscode/l10n';
import { filesOf } from '../git/files';
import { readHead } from '../git/head';
import { keep } from '../git/kept';
import { restoreStaging, stagingChanged } from '../git/staging';
import { diffTrees, type TreeChange, type TreeEntry } from '../git/tree';
import { findDiscarded } from './discarded';
import { forbiddenBy } from './fence';
import { committedOver, findMove, takeOut, undoMove } from './history';
import { tidyProgress } from './notes';
import type { Guarded, Turn } from './turn';

export interface Inspection {
  /** The working tree once the guard has done its work. */
  tree: string;
  /** Whether the agent changed anything but the loop's own files in this turn. */
  active: boolean;
  /** Why the attempt is rejected, if it is. */
  objections: string[];
  /** The files that were put back. `ref` holds them as the agent left them. */
  putBack: string[];
  /** Those of them that held the user's uncommitted work. */
  discarded: string[];
  /** What the branch held before the agent's own commits, for the paths that are its work. */
  committed: TreeEntry[];
  /** What its commits held beyond its work, and still hold, though the branch's last commit does not. */
  takenOut: string[];
  /** A hook refused to have that taken out, so its commits left the branch instead. `ref` holds them. */
  uncommitted: boolean;
}

type Commits = Pick<Inspection, 'committed' | 'takenOut' | 'uncommitted'>;

const NO_COMMITS: Commits = { committed: [], takenOut: [], uncommitted: false };

/** Deals with the plan, which only the loop can read. `apply` is called once the agent's version is safe. */
export interface PlanRuling {
  putBack: boolean;
  apply(): void;
}

/** Finds what the agent changed, and puts back what it may not. After a crash half-way, it can simply run again. */
export async function inspect(
  site: Guarded,
  turn: Turn,
  ref: string,
  plan?: PlanRuling,
): Promise<Inspection> {
  const { project, snapshots, own } = site;
  const move = await findMove(site, turn);
  await snapshots.followOn(turn.tree);
  const left = await snapshots.take();
  const changes = await diffTrees(project, turn.tree, left);
  const theirs = changes.filter(({ path }) => path !== own.plan && path !== own.progress);

  const isForbidden = forbiddenBy(turn);
  const isOffLimits = ({ path }: TreeChange): boolean => path === own.config || isForbidden(path);
  const forbidden = theirs.filter(isOffLimits);
  const undoesAll = move.kind === 'strayed' && !move.keepsFiles;
  const allowed = theirs.filter((change) => !isOffLimits(change));
  const lost = undoesAll ? [] : await findDiscarded(project, turn, allowed);
  const undone = undoesAll ? theirs : [...forbidden, ...lost];
  const putBack = [
    ...new Set([...undone.map(({ path }) => path), ...(plan?.putBack && own.plan ? [own.plan] : [])]),
  ];

  const keepAsLeft = (parent?: string): Promise<string> =>
    keep(project, { tree: left, ref, parent, message: 'The files as the agent left them' });
  if (move.kind === 'strayed') await keepAsLeft(move.to.commit);
  else if (putBack.length > 0) await keepAsLeft(turn.head.commit);
  await snapshots.write(undone.map((change) => change.before));
  const progress = changes.find(({ path }) => path === own.progress);
  if (progress) tidyProgress(site, await filesOf(project, turn.tree, [progress.before]).read(own.progress));
  plan?.apply();
  if (move.kind === 'strayed') await undoMove(site, turn);
  const tree = undone.length > 0 || progress || plan ? await snapshots.take() : left;

  const commits = move.kind === 'committed' ? await sortOutCommits(site, turn, tree, keepAsLeft) : NO_COMMITS;
  if (move.kind !== 'none' || stagingChanged(project, turn.staging))
    await restoreStaging(project, turn.staging);

  const objections = [
    ...(move.kind === 'strayed'
      ? [t`The agent left the branch, rewrote earlier commits, or left a merge unfinished.`]
      : []),
    ...forbidden.map(({ path }) => t`${path} may not be changed.`),
  ];
  const active = theirs.length > 0 || move.kind === 'strayed';
  return { tree, active, objections, putBack, discarded: lost.map(({ path }) => path), ...commits };
}

/** The agent's commits stay, but what they hold beyond its work (the user's files, a flag, a secret) is taken out. */
async function sortOutCommits(
  site: Guarded,
  turn: Turn,
  tree: string,
  keepAsLeft: (parent?: string) => Promise<string>,
): Promise<Commits> {
  const work = new Set((await diffTrees(site.project, turn.base, tree)).map(({ path }) => path));
  const isWork = ({ path }: TreeEntry): boolean => work.has(path) && path !== site.own.plan;
  const entries = (await committedOver(site, turn)).filter(({ path }) => path !== site.own.progress);
  const foreign = entries.filter((entry) => !isWork(entry));
  if ((await takeOut(site, foreign, "chore: take out what was not the agent's to commit")) === undefined) {
    const takenOut = foreign.map(({ path }) => path).filter((file) => file !== site.own.plan);
    return { committed: entries.filter(isWork), takenOut, uncommitted: false };
  }
  // A hook that runs the tests refuses every commit while the work is unfinished, and hooks are never skipped.
  await keepAsLeft((await readHead(site.project)).commit);
  await undoMove(site, turn);
  return { ...NO_COMMITS, uncommitted: true };
}
