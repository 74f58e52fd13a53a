import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { switchBranch } from '../git/branches/branch';
import { checkedOutAt, fastForward, mergeContents, moveBranch } from '../git/branches/merge';
import { mirror } from '../git/branches/worktree';
import { readHead } from '../git/head';
import type { Project } from '../git/project';
import { requireCalm } from '../git/require-state';
import { diffCommits, pathsOf } from '../git/tree';
import { keptFolder } from '../journal/locate';
import { addStories, setDone } from '../plan/edit';
import type { OwnPaths } from '../plan/own-paths';
import type { Plan } from '../plan/plan';
import { readPlan } from '../plan/read';
import { readIfPresent, replaceFile } from '../process/files';
import { isFirstGuide } from '../prompt/guide';
import { mergeProgress } from '../prompt/progress';
import { decodeText, editText } from '../text/decode';
import { listed } from '../text/list';

export interface Move {
  base: string;
  from: string;
  to: string;
  /** A file that is older than this went into the branch's worktree as it is, so the branch has all that is in it. */
  copiedAt: number;
  own: OwnPaths;
  /** The plan's stories as the branch has them. */
  stories: Plan['stories'];
  /** The branch and its folder, if it has one. */
  work?: { branch: string; folder: Project };
}

/** Moves a base that is checked out nowhere. A folder that is on `branch` goes back to it, if git lets it. */
export async function advanceIdle(home: Project, branch: string, { base, from, to }: Move): Promise<void> {
  await moveBranch(home, base, from, to);
  if ((await readHead(home)).branch === branch) await switchBranch(home, base).catch(() => undefined);
}

/**
 * Moves the base, which is checked out in `folder`, and keeps the user's uncommitted changes. Where they collide with
 * the merge, nothing changes. Gives the place that has their files as they were, if any was rewritten.
 */
export async function advanceCheckedOut(folder: Project, move: Move): Promise<string | undefined> {
  const head = await readHead(folder);
  if (head.branch !== move.base || head.commit !== move.from)
    throw new RalphError('git', t`${move.base} has moved while the merge was checked.`, t`Try again.`);
  const changed = new Set(pathsOf(await diffCommits(folder, move.from, move.to)));
  const inTheWay = (await requireCalm(folder)).filter((file) => changed.has(file));
  const outcomes = new Map<string, Buffer | 'merged' | undefined>();
  for (const file of inTheWay) outcomes.set(file, await reconcile(folder, file, move));
  const colliding = inTheWay.filter((file) => outcomes.get(file) === undefined);
  if (colliding.length > 0) {
    throw new RalphError(
      'git',
      t`Your uncommitted changes collide with the merge, so nothing was changed: ${listed(colliding)}`,
      t`Commit or stash them, then try again.`,
    );
  }

  const kept = { ...folder, root: path.join(keptFolder(folder, 'merge'), folder.prefix) };
  mirror(folder, kept, inTheWay);
  try {
    await fastForward(folder, move.to, inTheWay);
  } catch (error) {
    mirror(kept, folder, inTheWay);
    throw error;
  }
  for (const [file, outcome] of outcomes)
    if (outcome instanceof Buffer) replaceFile(path.resolve(folder.root, file), outcome);
  await takeInUncommitted(folder, move);
  const own = Object.values(move.own);
  return inTheWay.some((file) => !own.includes(file) && !isFirstGuide(folder.root, file))
    ? kept.root
    : undefined;
}

/** What an uncommitted file is to hold after the merge. Undefined if both sides cannot be had. */
async function reconcile(folder: Project, file: string, move: Move): Promise<Buffer | 'merged' | undefined> {
  const absolute = path.resolve(folder.root, file);
  const stats = fs.lstatSync(absolute, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) return undefined;
  const [ours, theirs] = [readIfPresent(absolute), await checkedOutAt(folder, move.to, file)];
  if (!ours || !theirs || !stats) return ours === theirs ? 'merged' : undefined;
  const [ancestor, staged] = await Promise.all([move.from, ':0'].map((at) => checkedOutAt(folder, at, file)));
  // A third state, which only the index has.
  if (staged && !staged.equals(ours) && !ancestor?.equals(staged)) return undefined;
  if (ours.equals(theirs) || stats.ctimeMs < move.copiedAt) return 'merged';
  const plan = file === move.own.plan ? caughtUp(folder, move) : undefined;
  if (plan) return plan;
  if (file === move.own.progress) return joinProgress(theirs, ancestor, ours);
  // No agent may change these, so the branch has only an earlier state of the user's.
  if (!ancestor && [move.own.config, move.own.goal].includes(file)) return ours;
  return ancestor && mergeContents(folder, [ours, ancestor, theirs]);
}

/** What the branch's plan and progress file have gained since its last commit, or all of it where git ignores them. */
async function takeInUncommitted(folder: Project, move: Move): Promise<void> {
  const { own, work } = move;
  if (!work) return;
  for (const file of [own.plan, own.progress].filter((name) => name !== undefined)) {
    const [ours, theirs] = [folder, work.folder].map(({ root }) => readIfPresent(path.resolve(root, file)));
    const committed = await checkedOutAt(folder, `refs/heads/${work.branch}`, file);
    if (!theirs || committed?.equals(theirs) || ours?.equals(theirs)) continue;
    // A file that the user has left alone since it was copied is itself where both sides began.
    const isAsCopied = ours && fs.statSync(path.resolve(folder.root, file)).ctimeMs < move.copiedAt;
    const ancestor = committed ?? (isAsCopied ? ours : undefined);
    const merged = ours && ancestor && (await mergeContents(folder, [ours, ancestor, theirs]));
    const joined =
      merged ?? (file === own.plan ? caughtUp(folder, move) : joinProgress(ours, ancestor, theirs));
    if (joined) replaceFile(path.resolve(folder.root, file), joined);
  }
}

/** The user's own copy of the plan, with the stories that the branch has added and done. */
function caughtUp({ root }: Project, { own: { plan: file = '' }, stories }: Move): Buffer | undefined {
  try {
    const own = readPlan(path.resolve(root, file));
    const titles = new Map(own.stories.map(({ id, title }) => [id, title]));
    const added = stories.filter(({ id }) => !titles.has(id));
    // Two stories under one id cannot both be kept.
    if (stories.some(({ id, title }) => (titles.get(id) ?? title) !== title)) return undefined;
    return stories
      .filter(({ done }) => done)
      .reduce((plan, { id }) => setDone(plan, id, true), addStories(own, added)).bytes;
  } catch (error) {
    if (error instanceof RalphError) return undefined;
    throw error;
  }
}

/** One progress file with what another has gained since their `ancestor`. */
export function joinProgress(ours?: Buffer, ancestor?: Buffer, theirs?: Buffer): Buffer {
  const none = Buffer.alloc(0);
  if (!ours) return theirs ?? none;
  return editText(ours, (text) =>
    mergeProgress(text, `${decodeText(ancestor ?? none)}\n${text}`, decodeText(theirs ?? none)),
  );
}
