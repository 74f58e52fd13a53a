import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { keep } from '../git/kept';
import { keyOf } from '../git/project';
import { stageEntries } from '../git/staging';
import { takeOut } from '../guard/history';
import type { Standing } from '../journal/events';
import { type Journal, timeStamp } from '../journal/journal';
import { PARKED_REFS } from '../journal/prune';
import { oneLine } from '../text/plain';
import { absorb } from './absorb';
import type { Site } from './site';
import { beginStep, endStep, type Steps } from './steps';
import { dropWork, type Work } from './work';

/** Moves a story's work to a ref that is never pruned, and returns the tree to where the story began. */
export async function setAside(
  journal: Journal,
  site: Site,
  work: Work,
  where: Exclude<Standing, { state: 'done' }>,
): Promise<void> {
  const { story } = work;
  if (!story) throw new Error('Only a story can be set aside.');
  await absorb(journal, site, work);
  const changes = await site.changes(work.base, work.seen);
  const ref = changes.length > 0 ? parkedRef(story.id, work.seen) : undefined;
  if (ref) {
    await keep(site.project, {
      tree: work.seen,
      ref,
      parent: work.baseCommit,
      message: `Work on ${oneLine(story.id)}`,
    });
  }
  const staged = work.committed.length > 0 ? (await site.committer.staging(work.head)).entries : [];
  const step = {
    story,
    standing: { ...where, ref: ref ?? where.ref },
    entries: changes.map((change) => change.before),
    committed: work.committed,
    index: work.committed.map((entry) => staged.find(({ path }) => path === entry.path) ?? entry),
  };
  beginStep(site, 'park', step);
  await site.snapshots.write(step.entries);
  await finishParking(journal, site, step);
}

/** What is left to do once the files are back. */
export async function finishParking(
  journal: Journal,
  site: Site,
  { story, standing, committed, index }: Steps['park'],
): Promise<void> {
  const refusal = await takeOut(site, committed, `revert: set aside the work on ${oneLine(story.id, 60)}`);
  if (refusal !== undefined) {
    site.signal?.throwIfAborted();
    throw new RalphError(
      'git',
      t`A commit hook refused the commit that takes the agent's changes back out of the branch: ${refusal.slice(-1000)}`,
      t`Put right what the hook reports, then start the loop again.`,
    );
  }
  await stageEntries(site.project, index);
  journal.record({ type: 'story-moved', story, standing });
  dropWork(site.project, 'story');
  endStep(site.project, 'park');
}

/** An id may hold anything, so only its plain letters go into the name. */
export function parkedRef(id: string, tree: string): string {
  const name =
    id
      .replace(/[^\w-]+/g, '-')
      .replace(/^-+|-+$/g, '')
      .slice(0, 40) || 'story';
  return `${PARKED_REFS}${name}-${timeStamp()}-${keyOf(id + tree).slice(0, 6)}`;
}

/** Moves work out of another story's way. Its own story stays where it stands. */
export async function shelve(journal: Journal, site: Site, work: Work): Promise<void> {
  const standing = work.story && journal.ledger.standing(work.story);
  await setAside(journal, site, work, standing && standing.state !== 'done' ? standing : { state: 'open' });
}
