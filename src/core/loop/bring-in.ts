import { resolveCommit } from '../git/history';
import { transplant } from '../git/tree';
import { beginStep, endStep } from './steps';
import { putBack } from './swap';
import type { Scene } from './task';
import { dropWork, saveWork } from './work';

/** Makes the work that `ref` keeps the scene's work, in place of an agent's turn. Returns the files in conflict, if any. */
export async function bringIn({ site, work }: Scene, ref: string): Promise<string[]> {
  const merged = await transplant(site.project, {
    from: `${ref}^`,
    to: ref,
    onto: work.seen,
    except: site.ownPaths,
  });
  if (merged.kind === 'conflict') return merged.files;
  const changes = await site.changes(work.seen, merged.tree);
  // A crash half-way must not leave these files looking like the user's.
  beginStep(site, 'swap', { entries: changes.map(({ before }) => before) });
  await site.snapshots.write(changes.map(({ after }) => after));
  work.seen = await site.snapshots.take();
  saveWork(site.project, work);
  endStep(site.project, 'swap');
  return [];
}

/** Takes work that was brought in out of the tree again. It is still in the ref that it came from. */
export async function sendBack({ session, site, work }: Scene): Promise<void> {
  const entries = (await site.changes(work.base, work.seen)).map(({ before }) => before);
  await putBack({ journal: session.journal, site }, entries, work.seen);
  dropWork(site.project, 'story');
}

/** An open story's work that was moved out of the way comes back when its turn comes, if it still fits. */
export async function bringBack(scene: Scene): Promise<void> {
  const { session, site, work } = scene;
  const standing = work.story && session.journal.ledger.standing(work.story);
  if (standing?.state !== 'open' || standing.ref === undefined || work.attempts > 0) return;
  const untouched = (await site.changes(work.base, work.seen)).length === 0;
  if (untouched && (await resolveCommit(site.project, standing.ref))) await bringIn(scene, standing.ref);
}
