import path from 'node:path';
import { lastChange, readHead } from '../git/head';
import { findMarked } from '../git/history';
import { clearStaleLocks } from '../git/locks';
import { type Project, projectAt } from '../git/project';
import { isAsRecorded } from '../git/staging';
import { pathsOf } from '../git/tree';
import { journalFile, runsFolder } from '../journal/locate';
import type { Owner } from '../journal/lock';
import { sweepTemporaries } from '../process/files';
import { endTagged } from '../process/tree/leftovers';
import { Checkout, type Holder } from './checkout';
import { confirm, withdraw } from './commit-step';
import { finishParking } from './park-story';
import { abandonTurn, recoverTurn } from './recover-turn';
import { endStep, leaveStep, type Pending, pendingStep, type Steps } from './steps';
import { putBack } from './swap';

type Mend<K extends keyof Steps> = (checkout: Checkout, step: Pending<K>) => Promise<void>;

/** A git command that was killed with its runner took its lock no later than this after the last event. */
const LOCK_WINDOW_MS = 60_000;

/** Ends what a dead run left running, and removes the locks that its git left. */
export async function clearAfter(project: Project, { tag, plumbing, run, since }: Owner): Promise<void> {
  await Promise.all([endTagged(tag), endTagged(plumbing)]);
  const lastEvent = run === undefined ? 0 : lastChange([journalFile(path.join(runsFolder(project), run))]);
  const { branch } = await readHead(project);
  await clearStaleLocks(project, { branch, since, until: (lastEvent || since) + LOCK_WINDOW_MS });
}

/** Ends a chat's turn whose end nobody saw. */
export async function abandonChatTurn(
  project: Project,
  turn: Pending<'turn'>,
  holder: Holder,
  quietFrom: number,
): Promise<void> {
  await abandonTurn(await reopenAt(project, turn, holder), turn, quietFrom);
}

/** The working tree in which a step was begun. */
async function reopenAt(project: Project, step: Pending<keyof Steps>, holder: Holder): Promise<Checkout> {
  const checkout = await Checkout.open(
    project,
    step.own,
    holder,
    'turn' in step ? step.turn.head : undefined,
  );
  checkout.snapshots.shield(step.shielded);
  for (const file of [step.own.plan, step.own.progress]) if (file) sweepTemporaries(checkout.resolve(file));
  return checkout;
}

/** Finishes or undoes the steps that were cut short. Innermost first: a swap can happen inside a commit. */
export async function recoverSteps(project: Project, holderOf: (project: Project) => Holder): Promise<void> {
  const mend = async <K extends keyof Steps>(kind: K, how: Mend<K>): Promise<void> => {
    const step = pendingStep(project, kind);
    if (!step) return;
    const there = projectAt(project, step.root);
    await how(await reopenAt(there, step, holderOf(there)), step);
  };
  try {
    await mend('swap', recoverSwap);
    await mend('turn', recoverTurn);
    await mend('commit', recoverCommit);
    await mend('park', recoverParking);
  } finally {
    leaveStep(project, 'turn');
  }
}

const recoverSwap: Mend<'swap'> = async (checkout, { entries }) => {
  await putBack(checkout, entries);
  endStep(checkout.project, 'swap');
};

const recoverCommit: Mend<'commit'> = async (checkout, step) => {
  const { project, committer } = checkout;
  const commit = await findMarked(project, step.marker, step.head.commit);
  const isLast = commit === (await readHead(project)).commit;
  if (commit !== undefined && !(isLast && (await holdsUnchecked(checkout, step, commit)))) {
    if (isLast) await committer.syncIndex(step.head.commit, commit);
    await confirm(checkout, step, commit);
  } else {
    await putBack(checkout, step.undo);
    await withdraw(checkout, { ...step, undo: [] }, commit);
  }
};

/** Whether a hook rewrote files for the commit, which no check has seen since. */
async function holdsUnchecked(
  checkout: Checkout,
  { verified, head }: Steps['commit'],
  commit: string,
): Promise<boolean> {
  if (verified === undefined || !(await checkout.hooks.runAtCommit())) return false;
  const committed = new Set(pathsOf(await checkout.changes(head.commit, commit)));
  const edited = new Set(pathsOf(await checkout.changes(verified, await checkout.snapshots.take())));
  for (const { path: file, before } of await checkout.changes(verified, commit)) {
    // Line ends aside, an untouched file on disk is the checked one.
    if (committed.has(file) && (edited.has(file) || !(await isAsRecorded(checkout.project, before, commit))))
      return true;
  }
  return false;
}

const recoverParking: Mend<'park'> = async (checkout, step) => {
  await putBack(checkout, step.entries);
  await finishParking(checkout, step);
};
