import { transplant } from '../git/tree';
import { beginStep, endStep } from './steps';
import type { Scene } from './task';
import { saveWork } from './work';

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
