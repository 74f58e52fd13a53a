import fs from 'node:fs';
import os from 'node:os';
import { t } from '@vscode/l10n';
import { isInTree } from '../git/files';
import { descends, type Head, movedAt, operationStoppedAt, readHead, sameHead } from '../git/head';
import { readStaging } from '../git/staging';
import { diffTrees, overlay, treeOrEmpty } from '../git/tree';
import type { Journal } from '../journal/journal';
import { holdUsersPlan, releasePlan } from '../journal/trust';
import { readIfPresent } from '../process/files';
import { requireCalm } from './preconditions';
import type { Site } from './site';
import { beginStep, type Steps, unattendedSince } from './steps';
import { closeTurn } from './turn';
import { loadWork } from './work';

/** How long an agent may go on working without its runner. */
const ORPHAN_MS = 3_600_000;

/**
 * Has the guard go through a turn that a crash cut short, which the user may have come upon since. What was done to
 * the branch after the crash is theirs. So is an edit, once the agent cannot have been there to make it.
 */
export async function mendTurn(journal: Journal, site: Site, found: Steps['turn']): Promise<void> {
  const { project } = site;
  const crashed = unattendedSince(project, 'turn');
  if (operationStoppedAt(project) > crashed) await requireCalm(project);
  const booted = Date.now() - os.uptime() * 1000;
  const head = await readHead(project);
  const step = await yieldToUser(journal, site, found, {
    head: !sameHead(head, found.turn.head) && movedAt(project, head) > crashed ? head : undefined,
    editedFrom: Math.min(crashed + ORPHAN_MS, booted > crashed ? booted : Infinity),
  });
  beginStep(site, 'turn', step);
  await closeTurn(journal, site, step, loadWork(project, step.slot));
}

/** The turn as if it had begun with the user's edits, and at their `head` if they have moved it. */
async function yieldToUser(
  journal: Journal,
  site: Site,
  step: Steps['turn'],
  { head, editedFrom }: { head?: Head; editedFrom: number },
): Promise<Steps['turn']> {
  const { project, snapshots, own } = site;
  const { turn, users } = step;
  const commits = head
    ? await diffTrees(
        project,
        await treeOrEmpty(project, turn.head.commit),
        await treeOrEmpty(project, head.commit),
      )
    : [];
  const committed = new Set(commits.map(({ path }) => path));
  const left = head !== undefined && !(await descends(project, head, turn.head));
  if (left)
    journal.warn(t`The last run was interrupted on another branch. Whatever it left here counts as yours.`);
  const isUsers = (file: string): boolean =>
    left || committed.has(file) || editedAt(site.resolve(file)) > editedFrom;

  if (own.plan !== undefined && isUsers(own.plan)) {
    // Another branch has ticks of its own. Anywhere else they may be the agent's.
    const file = site.resolve(own.plan);
    const bytes = readIfPresent(file);
    if (left && committed.has(own.plan)) releasePlan(project, file);
    else if (bytes) holdUsersPlan(project, file, bytes, bytes);
  }

  await snapshots.followOn(turn.tree);
  const edits = (await diffTrees(project, turn.tree, await snapshots.take())).filter(({ path }) =>
    isUsers(path),
  );
  return {
    ...step,
    turn: {
      ...turn,
      ...(head && { head, staging: await readStaging(project, head) }),
      tree: await overlay(
        project,
        turn.tree,
        edits.map(({ after }) => after),
      ),
    },
    users: {
      before: [...edits.map(({ before }) => before), ...(users?.before ?? [])],
      movedHead: head !== undefined || users?.movedHead === true,
    },
  };
}

/** Zero for a file that is gone. */
const editedAt = (file: string): number => (isInTree(file) ? fs.lstatSync(file).mtimeMs : 0);
