import { t } from '@vscode/l10n';
import { readIfPresent } from '../git/files';
import { descends, type Head, movedAt, operationStoppedAt, readHead, sameHead } from '../git/head';
import { readStaging } from '../git/staging';
import { diffTrees, overlay, treeOrEmpty } from '../git/tree';
import type { Journal } from '../journal/journal';
import { holdUsersPlan, releasePlan } from '../journal/trust';
import { requireCalm } from './preconditions';
import type { Site } from './site';
import { beginStep, type Steps, unattendedSince } from './steps';
import { closeTurn } from './turn';
import { loadWork } from './work';

/**
 * Has the guard go through a turn that a crash cut short. Edited files count as the agent's, since it may have
 * outlived the runner. What was done to the branch after the crash is the user's, and is never undone.
 */
export async function mendTurn(journal: Journal, site: Site, found: Steps['turn']): Promise<void> {
  const { project } = site;
  const crashed = unattendedSince(project, 'turn');
  if (operationStoppedAt(project) > crashed) await requireCalm(project);
  const head = await readHead(project);
  const overtaken = !sameHead(head, found.turn.head) && movedAt(project, head) > crashed;
  const step = overtaken ? await yieldToUser(journal, site, found, head) : found;
  beginStep(site, 'turn', step);
  await closeTurn(journal, site, step, loadWork(project, step.slot));
}

/** The turn as if it had begun at the user's HEAD, with the files that came with it. */
async function yieldToUser(
  journal: Journal,
  site: Site,
  step: Steps['turn'],
  head: Head,
): Promise<Steps['turn']> {
  const { project, snapshots, own } = site;
  const { turn } = step;
  const [from, to] = [await treeOrEmpty(project, turn.head.commit), await treeOrEmpty(project, head.commit)];
  const moved = new Set((await diffTrees(project, from, to)).map(({ path }) => path));
  const follows = await descends(project, head, turn.head);
  if (!follows)
    journal.warn(t`The last run was interrupted on another branch. Whatever it left here counts as yours.`);

  await snapshots.followOn(turn.tree);
  const edits = await diffTrees(project, turn.tree, await snapshots.take());
  const theirs = edits.filter(({ path }) => !follows || moved.has(path)).map(({ after }) => after);
  if (own.plan !== undefined && moved.has(own.plan)) {
    // Another branch has its own ticks. On this one, the user may have committed the agent's along with the rest.
    const file = site.resolve(own.plan);
    const bytes = readIfPresent(file);
    if (bytes && follows) holdUsersPlan(project, file, bytes, bytes);
    else releasePlan(project, file);
  }
  const tree = await overlay(project, turn.tree, theirs);
  return {
    ...step,
    overtaken: true,
    turn: { ...turn, tree, head, staging: await readStaging(project, head) },
  };
}
