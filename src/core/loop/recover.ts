import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { readHead } from '../git/head';
import { clearStaleLocks } from '../git/locks';
import { type Project, projectAt } from '../git/project';
import { gitAnswer } from '../git/run';
import { Journal, type Listener } from '../journal/journal';
import { journalFile, runsFolder } from '../journal/locate';
import type { Lock, Owner } from '../journal/lock';
import { releasePlan } from '../journal/trust';
import { sweepTemporaries } from '../process/files';
import { endTagged } from '../process/leftovers';
import { takeOverChat } from './chat-hold';
import { confirm, withdraw } from './commit';
import { finishParking } from './park';
import { Site } from './site';
import { endStep, type Pending, pendingStep, type Steps } from './steps';
import { putBack } from './swap';
import { closeTurn } from './turn';
import { loadWork } from './work';

type Mend<K extends keyof Steps> = (journal: Journal, site: Site, step: Pending<K>) => Promise<void>;

/** A git command that was killed with its runner took its lock no later than this after the last event. */
const LOCK_WINDOW_MS = 60_000;

/** Readies the working tree for the holder of its lock. Throws while a loop in a chat is at work there. */
export async function recover(project: Project, lock: Lock, listener?: Listener): Promise<void> {
  await mendCrash(project, lock, listener);
  await takeOverChat(project, lock.tag, listener);
}

/** Ends what a dead run left running, and finishes or undoes the step that it was in. */
export async function mendCrash(project: Project, lock: Lock, listener?: Listener): Promise<void> {
  const dead = lock.dead();
  for (const owner of dead) await bury(project, owner);
  await mendSteps(project, lock.tag, (owner) => Journal.reopen(owner, listener));
  for (const owner of dead) lock.release(owner);
}

/** Innermost first: a swap can happen inside a commit. */
export async function mendSteps(
  project: Project,
  tag: string,
  journalOf: (project: Project) => Journal,
): Promise<void> {
  const mend = async <K extends keyof Steps>(kind: K, how: Mend<K>): Promise<void> => {
    const step = pendingStep(project, kind);
    if (!step) return;
    const site = await Site.open(projectAt(project, step.root), step.own, tag);
    site.snapshots.shield(step.shielded);
    for (const file of [step.own.plan, step.own.progress]) if (file) sweepTemporaries(site.resolve(file));
    await how(journalOf(site.project), site, step);
  };
  await mend('swap', mendSwap);
  await mend('turn', mendTurn);
  await mend('commit', mendCommit);
  await mend('park', mendPark);
}

async function bury(project: Project, { tag, run, since }: Owner): Promise<void> {
  await endTagged(tag);
  const journal =
    run === undefined
      ? undefined
      : fs.statSync(journalFile(path.join(runsFolder(project), run)), { throwIfNoEntry: false });
  const { branch } = await readHead(project);
  await clearStaleLocks(project, { branch, since, until: (journal?.mtimeMs ?? since) + LOCK_WINDOW_MS });
}

const mendSwap: Mend<'swap'> = async (journal, site, { entries }) => {
  await putBack({ journal, site }, entries);
  endStep(site.project, 'swap');
};

const mendTurn: Mend<'turn'> = async (journal, site, step) => {
  // The user has gone elsewhere since, and must not be dragged back.
  if ((await readHead(site.project)).branch !== step.turn.head.branch) {
    journal.warn(t`The last run was interrupted on another branch. Whatever it left here counts as yours.`);
    if (site.own.plan !== undefined) releasePlan(site.project, site.resolve(site.own.plan));
    endStep(site.project, 'turn');
    return;
  }
  await closeTurn(journal, site, step, loadWork(site.project, step.slot));
};

const mendCommit: Mend<'commit'> = async (journal, site, step) => {
  const { head, marker } = step;
  const range = head.commit === undefined ? 'HEAD' : `${head.commit}..HEAD`;
  const commit = await gitAnswer(site.project.top, [
    'rev-list',
    '-1',
    '--fixed-strings',
    `--grep=${marker}`,
    range,
    '--',
  ]);
  if (commit) {
    if (commit === (await readHead(site.project)).commit) await site.committer.syncIndex(head.commit, commit);
    confirm(journal, site, step, commit);
  } else {
    await putBack({ journal, site }, step.undo);
    await withdraw(site, { ...step, undo: [] });
  }
};

const mendPark: Mend<'park'> = async (journal, site, step) => {
  await putBack({ journal, site }, step.entries);
  await finishParking(journal, site, step);
};
