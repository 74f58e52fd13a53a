import { refusalError } from '../git/commit/refusal';
import { keep } from '../git/kept';
import { beforeOf, pathsOf, stageEntries } from '../git/tree';
import type { Standing, StoryKey } from '../journal/events';
import { parkedRef } from '../journal/prune';
import { oneLine } from '../text/plain';
import { absorbEdits } from './absorb-edits';
import type { Checkout } from './checkout';
import { takeOut } from './guard-history';
import { beginStep, endStep, type Steps } from './steps';
import { dropWork, type Work } from './work';

export type Unfinished = Exclude<Standing, { state: 'done' }>;

/** Moves a story's work to a ref that is never pruned, and returns the tree to where the story began. */
export async function parkStory(
  checkout: Checkout,
  known: Work,
  story: StoryKey,
  where: Unfinished,
): Promise<void> {
  const work = await absorbEdits(checkout, known);
  const changes = await checkout.changes(work.base, work.seen);
  const ref = changes.length > 0 ? parkedRef(story.id, work.seen) : undefined;
  const message = `Work on ${oneLine(story.id)}`;
  if (ref) await keep(checkout.project, { tree: work.seen, ref, parents: [work.baseCommit], message });
  const staged = work.committed.length > 0 ? (await checkout.committer.staging(work.head)).entries : [];
  const step = {
    story,
    standing: {
      ...where,
      ...(ref && { ref, passed: work.passed }),
      ...(work.tests && { tests: work.tests }),
    },
    entries: beforeOf(changes),
    committed: work.committed,
    index: work.committed.map((entry) => staged.find(({ path }) => path === entry.path) ?? entry),
  };
  beginStep(checkout, 'park', step);
  await checkout.snapshots.write(step.entries);
  await finishParking(checkout, step);
  await checkout.holder.afterRewrite?.(checkout.project, pathsOf(changes));
}

/** What is left to do once the files are back. */
export async function finishParking(
  checkout: Checkout,
  { story, standing, committed, index }: Steps['park'],
): Promise<void> {
  const { project, holder } = checkout;
  const title = `set aside the work on ${oneLine(story.id, 60)}`;
  const refusal = await takeOut(checkout, committed, { standard: `revert: ${title}`, id: story.id, title });
  if (refusal) {
    holder.signal.throwIfAborted();
    throw refusalError(refusal);
  }
  await stageEntries(project, index);
  holder.journal.record({ type: 'story-moved', story, standing });
  await dropWork(project, 'story');
  endStep(project, 'park');
}

/** Moves work out of another story's way. Its own story stays where it stands. */
export async function shelveWork(checkout: Checkout, work: Work): Promise<void> {
  if (!work.story) return dropWork(checkout.project, work.slot);
  const standing = checkout.holder.journal.ledger.standing(work.story);
  const where = standing && standing.state !== 'done' ? standing : { state: 'open' as const };
  const verifiers = work.baseline.map(({ verifier }) => verifier);
  await parkStory(checkout, work, work.story, { ...where, ...(verifiers.length > 0 && { verifiers }) });
}
