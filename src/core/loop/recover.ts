import fs from 'node:fs';
import path from 'node:path';
import { readHead } from '../git/head';
import { changedFiles } from '../git/history';
import { clearStaleLocks } from '../git/locks';
import { type Project, projectAt } from '../git/project';
import { gitAnswer } from '../git/run';
import { isAsRecorded } from '../git/staging';
import { isAbsent } from '../git/tree';
import { Journal, type Listener } from '../journal/journal';
import { journalFile, runsFolder } from '../journal/locate';
import type { Lock, Owner } from '../journal/lock';
import { sweepTemporaries } from '../process/files';
import { endTagged } from '../process/leftovers';
import { takeOverChat } from './chat-hold';
import { confirm, withdraw } from './commit';
import { mendTurn } from './mend-turn';
import { finishParking } from './park';
import { Site } from './site';
import { endStep, leaveStep, type Pending, pendingStep, type Steps } from './steps';
import { putBack } from './swap';

type Mend<K extends keyof Steps> = (journal: Journal, site: Site, step: Pending<K>) => Promise<void>;

/** A git command that was killed with its runner took its lock no later than this after the last event. */
const LOCK_WINDOW_MS = 60_000;

/** Readies the working tree for the holder of its lock. Throws while a loop in a chat is at work there. */
export async function recover(
  project: Project,
  lock: Lock,
  listener?: Listener,
  signal?: AbortSignal,
): Promise<void> {
  await mendCrash(project, lock, listener, signal);
  await takeOverChat(project, lock.tag, listener);
}

/** Ends what a dead run left running, and finishes or undoes the step that it was in. */
export async function mendCrash(
  project: Project,
  lock: Lock,
  listener?: Listener,
  signal?: AbortSignal,
): Promise<void> {
  const dead = lock.dead();
  for (const owner of dead) await bury(project, owner);
  await mendSteps(project, lock.tag, (owner) => Journal.reopen(owner, listener), signal);
  for (const owner of dead) lock.release(owner);
}

/** Innermost first: a swap can happen inside a commit. */
export async function mendSteps(
  project: Project,
  tag: string,
  journalOf: (project: Project) => Journal,
  signal?: AbortSignal,
): Promise<void> {
  const mend = async <K extends keyof Steps>(kind: K, how: Mend<K>): Promise<void> => {
    const step = pendingStep(project, kind);
    if (!step) return;
    const site = await Site.open(projectAt(project, step.root), step.own, tag, signal);
    site.snapshots.shield(step.shielded);
    for (const file of [step.own.plan, step.own.progress]) if (file) sweepTemporaries(site.resolve(file));
    await how(journalOf(site.project), site, step);
  };
  try {
    await mend('swap', mendSwap);
    await mend('turn', mendTurn);
    await mend('commit', mendCommit);
    await mend('park', mendPark);
  } finally {
    leaveStep(project, 'turn');
  }
}

async function bury(project: Project, { tag, plumbing, run, since }: Owner): Promise<void> {
  await Promise.all([endTagged(tag), endTagged(plumbing)]);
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
  const isLast = commit === (await readHead(site.project)).commit;
  if (commit && !(isLast && (await holdsUnchecked(site, step, commit)))) {
    if (isLast) await site.committer.syncIndex(head.commit, commit);
    confirm(journal, site, step, commit);
  } else {
    await putBack({ journal, site }, step.undo);
    await withdraw(site, { ...step, undo: [] }, commit === '' ? undefined : commit);
  }
};

/** Whether a hook rewrote files for the commit, which no check has seen since. */
async function holdsUnchecked(site: Site, { verified }: Steps['commit'], commit: string): Promise<boolean> {
  if (verified === undefined || !site.committer.hasHooks()) return false;
  const committed = new Set((await changedFiles(site.project, commit)).map(({ path }) => path));
  for (const { path, after } of await site.changes(verified, await site.snapshots.take())) {
    if (committed.has(path) && !isAbsent(after) && (await isAsRecorded(site.project, after, commit)))
      return true;
  }
  return false;
}

const mendPark: Mend<'park'> = async (journal, site, step) => {
  await putBack({ journal, site }, step.entries);
  await finishParking(journal, site, step);
};
