import path from 'node:path';
import { t } from '@vscode/l10n';
import { orNothing, RalphError } from '../error';
import type { CommitRequest, CommitResult } from '../git/commit/commit';
import { refusalError } from '../git/commit/refusal';
import { isInTree } from '../git/files';
import { readHead, setHead } from '../git/head';
import { parentOf } from '../git/history';
import { afterOf, beforeOf, type TreeChange } from '../git/tree';
import { heldBytes, holdPlan, releasePlan } from '../journal/held-plan';
import { settledSaves } from '../journal/saves';
import { setDone } from '../plan/edit';
import { parsePlan, readPlan } from '../plan/read';
import { type Message, messageFor } from '../status/commit-message';
import type { Checkout } from './checkout';
import { restoreSharedHooks } from './guard-git-state';
import { beginStep, endStep, type Mark, type Steps } from './steps';
import { dropWork } from './work';

/** What a commit says, and what it does to a story. */
export interface CommitProposal extends Message {
  mark?: Mark;
}

interface Contents extends Pick<CommitRequest, 'files' | 'entries' | 'spare'> {
  /** The tree that passed the checks. */
  verified?: string;
  /** Written to the tree for this commit, and taken back with it. */
  changes?: TreeChange[];
}

/** What no hook may stage. */
export const neverCommitted = ({ snapshots, untracked }: Checkout): string[] => [
  ...untracked,
  ...snapshots.leftOutAs('withheld'),
  ...snapshots.leftOutAs('repositories'),
];

/** Writes the marker and the progress line, and commits them with the files. It ends with `confirm` or `withdraw`. */
export async function propose(
  checkout: Checkout,
  { mark, ...words }: CommitProposal,
  { files = [], entries, spare, verified, changes = [] }: Contents,
): Promise<{ step: Steps['commit']; result: CommitResult }> {
  const { project, own, holder } = checkout;
  await restoreSharedHooks();
  const { message, marker } = messageFor(holder, words);
  const step = { head: await readHead(project), marker, mark, verified, undo: beforeOf(changes) };
  await settledSaves(project);
  const plan = mark && own.readPlan();
  beginStep(checkout, 'commit', step);
  await checkout.snapshots.write(afterOf(changes));
  if (plan) {
    // Until the commit is made, nobody is to believe the new marker.
    holdPlan(project, plan);
    if (plan.stories.some(({ id }) => id === mark.story.id))
      own.writePlan(setDone(plan, mark.story.id, mark.standing.state === 'done'));
    own.addProgress(mark.line);
  }
  const overlooked = await checkout.overlooked(step.head);
  const present = own.all.filter((file) => file !== own.paths.goal || isInTree(checkout.resolve(file)));
  const ownFiles = (mark ? present : [own.paths.progress]).filter(
    (file) => !checkout.untracked.includes(file) && !overlooked.includes(file),
  );
  const result = await checkout.committer.commit({
    message,
    marker,
    files: [...files, ...ownFiles],
    entries,
    spare: [...spare, ...neverCommitted(checkout)],
    tag: holder.tag,
    signal: holder.signal,
  });
  return { step, result };
}

export async function confirm(
  { project, own, holder }: Checkout,
  { mark }: Steps['commit'],
  commit: string,
): Promise<void> {
  if (mark) {
    releasePlan(project, path.resolve(project.root, mark.story.plan));
    const standing = mark.standing.state === 'done' ? { ...mark.standing, commit } : mark.standing;
    // A broken plan does not undo the commit. Picking the next story reports it.
    const open = orNothing(() => own.readPlan().stories.filter(({ done }) => !done).length);
    holder.journal.record({ type: 'story-moved', story: mark.story, standing, open });
    if (standing.state === 'done') await dropWork(project, 'story');
  }
  endStep(project, 'commit');
}

/** A story whose marker does not last would be picked again and again. */
export function requireMarked({ own }: Checkout, id: string): void {
  const { file, stories } = own.readPlan();
  const story = stories.find((one) => one.id === id);
  if (!story || story.done) return;
  throw new RalphError(
    'plan',
    t`Story ${story.id} is committed, but something has taken its done marker away again.`,
    t`Find what rewrites the plan, such as a commit hook. Then mark the story done, and start the loop again.`,
    { file, line: story.line },
  );
}

/** Takes back the marker and the line and, given `made`, the commit itself, which nothing has built on yet. */
export async function withdraw(
  checkout: Checkout,
  { mark, undo }: Steps['commit'],
  made?: string,
): Promise<void> {
  const { project, own } = checkout;
  if (made !== undefined) {
    const [head, parent] = await Promise.all([readHead(project), parentOf(project, made)]);
    if (head.commit !== made) throw refusalError({ kind: 'overtaken' });
    // The index first: after a crash in between, the commit is still there to be withdrawn.
    await checkout.committer.syncIndex(made, parent);
    await setHead(project, { ...head, commit: parent });
  }
  await checkout.snapshots.write(undo);
  if (mark) {
    const file = checkout.resolve(mark.story.plan);
    const plan = readPlan(file);
    const done = mark.standing.state === 'done';
    const held = heldBytes(project, file);
    const before = held && parsePlan(file, held);
    // The copy gives back the very bytes, unless the plan has been edited since.
    if (before && plan.stories.some((story) => story.id === mark.story.id && story.done === done)) {
      const unedited = setDone(before, mark.story.id, done).bytes.equals(plan.bytes);
      own.writePlan(unedited ? before : setDone(plan, mark.story.id, !done));
    }
    own.removeProgress(mark.line);
    releasePlan(project, file);
  }
  endStep(project, 'commit');
}
