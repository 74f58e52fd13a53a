import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { catching, RalphError } from '../error';
import { isInTree } from '../git/files';
import { descends, type Head, movedAt, operationStoppedAt, readHead, sameHead } from '../git/head';
import { requireCalm } from '../git/require-state';
import { readStaging } from '../git/staging';
import { readStash, stashChangedAt } from '../git/stash';
import { afterOf, beforeOf, diffCommits, diffTrees, overlay, pathsOf } from '../git/tree';
import { forbiddenBy } from '../guard/fence';
import type { GitState } from '../guard/turn';
import { touchedAt } from '../guard/uncommittable';
import { holdUsersPlan, releasePlan } from '../journal/held-plan';
import { setDone } from '../plan/edit';
import { readPlan } from '../plan/read';
import { readIfPresent } from '../process/files';
import { listed } from '../text/list';
import type { Checkout } from './checkout';
import { beginStep, type Pending, type Steps, unattendedSince } from './steps';
import { endTurn } from './turn';
import { loadWork, saveWork } from './work';

/** How long an agent may go on working without its runner. */
const ORPHAN_MS = 3_600_000;

/** Zero for a file that is gone. */
const editedAt = (file: string): number => (isInTree(file) ? fs.lstatSync(file).mtimeMs : 0);

/**
 * Has the guard go through a turn that a crash cut short, which the user may have come upon since. What was done to
 * the branch, the hooks or the stash after the crash is theirs. So is an edit, once the agent cannot have made it.
 */
export async function recoverTurn(checkout: Checkout, found: Steps['turn']): Promise<void> {
  const { project } = checkout;
  const crashed = unattendedSince(project, 'turn');
  if (operationStoppedAt(project) > crashed) await requireCalm(project);
  const booted = Date.now() - os.uptime() * 1000;
  const head = await readHead(project);
  const step = await yieldToUser(checkout, found, {
    head: !sameHead(head, found.turn.head) && movedAt(project, head) > crashed ? head : undefined,
    editedFrom: Math.min(crashed + ORPHAN_MS, booted > crashed ? booted : Infinity),
  });
  step.turn.git &&= await yieldGitState(checkout, step.turn.git, crashed);
  beginStep(checkout, 'turn', step);
  const { work } = await endTurn(checkout, step, await loadWork(project, step.slot));
  if (work)
    await checkout.keep(
      'interrupted',
      'The files as an interrupted turn left them',
      work.seen,
      work.baseCommit,
    );
}

async function yieldGitState(
  { project, hooks, snapshots }: Checkout,
  state: GitState,
  crashed: number,
): Promise<GitState> {
  const isUsers = (folder: string): boolean =>
    touchedAt(path.resolve(project.root, folder, '.git', 'HEAD')) > crashed;
  return {
    ...state,
    hooks: hooks.changedAt(state.hooks) > crashed ? await hooks.read() : state.hooks,
    stash: stashChangedAt(project) > crashed ? await readStash(project) : state.stash,
    repositories: [...state.repositories, ...snapshots.leftOutAs('repositories').filter(isUsers)],
  };
}

/** The turn as if it had begun with the user's edits, and at their `head` if they have moved it. */
async function yieldToUser(
  checkout: Checkout,
  step: Steps['turn'],
  { head, editedFrom }: { head?: Head; editedFrom: number },
): Promise<Steps['turn']> {
  const { project, snapshots, own } = checkout;
  const { turn, users } = step;
  const committed = new Set(pathsOf(head ? await diffCommits(project, turn.head.commit, head.commit) : []));
  const left =
    head !== undefined && head.branch !== turn.head.branch && !(await descends(project, head, turn.head));
  if (left)
    checkout.holder.journal.warn(
      t`The last run was interrupted on another branch. Whatever it left here counts as yours.`,
    );
  const isUsers = (file: string): boolean =>
    left || committed.has(file) || editedAt(checkout.resolve(file)) > editedFrom;

  const { plan } = own.paths;
  if (plan !== undefined && isUsers(plan)) {
    // Another branch has ticks of its own. Anywhere else they may be the agent's.
    const file = checkout.resolve(plan);
    const bytes = readIfPresent(file);
    if (left && committed.has(plan)) releasePlan(project, file);
    else if (bytes) holdUsersPlan(project, file, bytes, bytes);
  }

  await snapshots.followOn(turn.tree, turn.base);
  const edits = (await diffTrees(project, turn.tree, await snapshots.take())).filter((edit) =>
    isUsers(edit.path),
  );
  return {
    ...step,
    turn: {
      ...turn,
      ...(head && { head, staging: await readStaging(project, head) }),
      tree: await overlay(project, turn.tree, afterOf(edits)),
    },
    users: {
      before: [...beforeOf(edits), ...(users?.before ?? [])],
      movedHead: head !== undefined || users?.movedHead === true,
    },
  };
}

/**
 * The user may have been at work since a chat went quiet, so no file is put back: what changed
 * before `quietFrom` stays the agent's unfinished work, and the rest is the user's.
 */
export async function abandonTurn(
  checkout: Checkout,
  { turn, slot }: Pending<'turn'>,
  quietFrom: number,
): Promise<void> {
  const { project, snapshots, own } = checkout;
  const isHere = (await readHead(project)).branch === turn.head.branch;
  // Whoever reads the plan next will say what is wrong with it.
  if (isHere)
    catching(
      RalphError,
      () => withdrawTicks(checkout),
      () => undefined,
    );
  const work = isHere ? await loadWork(project, slot) : undefined;
  if (work) {
    await snapshots.followOn(turn.tree, turn.base);
    const early = (await diffTrees(project, turn.tree, await snapshots.take())).filter(
      ({ path: file }) =>
        file !== own.paths.progress && (editedAt(checkout.resolve(file)) || Date.now()) < quietFrom,
    );
    const isFenced = forbiddenBy(turn);
    const forbidden = pathsOf(early).filter((file) => own.all.includes(file) || isFenced(file));
    if (forbidden.length > 0)
      checkout.holder.journal.warn(
        t`Changed during the chat's last turn, although the agent may not: ${listed(forbidden)}`,
      );
    const agents = early.filter((change) => !forbidden.includes(change.path));
    await saveWork(project, { ...work, seen: await overlay(project, turn.tree, afterOf(agents)) }, work);
  }
  if (own.planFile !== undefined) releasePlan(project, own.planFile);
}

/** A marker that was flipped during a turn is a claim, and nobody has judged it. Other edits of the plan stay. */
function withdrawTicks({ own, holder }: Checkout): void {
  if (own.planFile === undefined) return;
  const done = new Set(own.readPlan().stories.flatMap((story) => (story.done ? [story.id] : [])));
  const plan = readPlan(own.planFile);
  const ticked = plan.stories.filter((story) => story.done && !done.has(story.id)).map(({ id }) => id);
  if (ticked.length === 0) return;
  own.writePlan(ticked.reduce((edited, id) => setDone(edited, id, false), plan));
  holder.journal.warn(
    t`Marked as done during the chat's last turn, never judged, and open again: ${listed(ticked)}`,
  );
}
