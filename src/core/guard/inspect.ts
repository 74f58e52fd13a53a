import { t } from '@vscode/l10n';
import { filesOf } from '../git/files';
import { keep } from '../git/kept';
import { isAsCommitted, restoreStaging, stagingChanged } from '../git/staging';
import { diffTrees, type TreeChange, type TreeEntry } from '../git/tree';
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
  /** What the branch held before the agent's own commits, for the paths that are its work. */
  committed: TreeEntry[];
}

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
  const left = await snapshots.take();
  const changes = await diffTrees(project, turn.tree, left);
  const theirs = changes.filter(({ path }) => path !== own.plan && path !== own.progress);

  const isForbidden = forbiddenBy(turn);
  const forbidden = theirs.filter(({ path }) => path === own.config || isForbidden(path));
  const undone =
    move.kind === 'strayed' && !move.keepsFiles
      ? theirs
      : [...forbidden, ...(await discarded(site, turn, theirs))];
  const putBack = [
    ...new Set([...undone.map(({ path }) => path), ...(plan?.putBack && own.plan ? [own.plan] : [])]),
  ];

  if (putBack.length > 0 || move.kind === 'strayed') {
    const parent = move.kind === 'strayed' ? move.to.commit : turn.head.commit;
    await keep(project, { tree: left, ref, parent, message: 'The files as the agent left them' });
  }
  await snapshots.write(undone.map((change) => change.before));
  const progress = changes.find(({ path }) => path === own.progress);
  if (progress) tidyProgress(site, await filesOf(project, turn.tree, [progress.before]).read(own.progress));
  plan?.apply();
  if (move.kind === 'strayed') await undoMove(site, turn);
  const tree = undone.length > 0 || progress || plan ? await snapshots.take() : left;

  const committed = move.kind === 'committed' ? await sortOutCommits(site, turn, tree) : [];
  if (move.kind !== 'none' || stagingChanged(project, turn.staging))
    await restoreStaging(project, turn.staging);

  const objections = [
    ...(move.kind === 'strayed'
      ? [t`The agent left the branch, rewrote earlier commits, or left a merge unfinished.`]
      : []),
    ...forbidden.map(({ path }) => t`${path} may not be changed.`),
  ];
  return { tree, active: theirs.length > 0 || move.kind === 'strayed', objections, putBack, committed };
}

/** The user's uncommitted files that the agent deleted, or returned to what is committed. */
async function discarded({ project }: Guarded, turn: Turn, changes: TreeChange[]): Promise<TreeChange[]> {
  const userFiles = new Set(turn.userFiles);
  const found: TreeChange[] = [];
  for (const change of changes.filter(({ path }) => userFiles.has(path))) {
    if (change.kind === 'deleted' || (await isAsCommitted(project, turn.head.commit, change.path)))
      found.push(change);
  }
  return found;
}

/** The agent's commits stay, but what they hold beyond its work (the user's files, a flag, a secret) is taken out. */
async function sortOutCommits(site: Guarded, turn: Turn, tree: string): Promise<TreeEntry[]> {
  const work = new Set((await diffTrees(site.project, turn.base, tree)).map(({ path }) => path));
  const isWork = ({ path }: TreeEntry): boolean => work.has(path) && path !== site.own.plan;
  const entries = (await committedOver(site, turn)).filter(({ path }) => path !== site.own.progress);
  await takeOut(
    site,
    entries.filter((entry) => !isWork(entry)),
    "chore: take out what was not the agent's to commit",
  );
  return entries.filter(isWork);
}
