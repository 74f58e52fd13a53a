import { t } from '@vscode/l10n';
import { keep } from '../git/kept';
import { diffTrees, overlay, type TreeEntry } from '../git/tree';
import type { Journal } from '../journal/journal';
import { listed } from '../text/list';
import type { Occasion } from './checks';
import { newRef } from './session';
import type { Site } from './site';
import { beginStep, endStep } from './steps';

/** Runs `use` while `entries` stand in for the real files, which come back whatever happens. */
export async function withSwapped<T>(
  { session, site }: Occasion,
  entries: TreeEntry[],
  use: () => Promise<T>,
): Promise<T> {
  if (entries.length === 0) return use();
  const { project, snapshots } = site;
  const tree = await snapshots.take();
  const swapped = await overlay(project, tree, entries);
  const changes = await diffTrees(project, tree, swapped);
  const real = changes.map((change) => change.before);
  await keep(project, {
    tree,
    ref: newRef(session.journal, 'before-swap'),
    message: 'The files before a swap',
  });

  // Under the old ignore rules, what only the new ones ignore would get into a snapshot.
  if (changes.some(({ path }) => path.endsWith('.gitignore'))) snapshots.shield();
  beginStep(site, 'swap', { entries: real });
  try {
    await snapshots.write(changes.map((change) => change.after));
    return await use();
  } finally {
    await putBack({ journal: session.journal, site }, real, swapped);
    endStep(project, 'swap');
  }
}

/**
 * Writes `entries`. A file that is neither as they say nor as in `expected` has been edited meanwhile: that edit
 * is kept in a ref, and the user is told.
 */
export async function putBack(
  { journal, site }: { journal: Journal; site: Site },
  entries: TreeEntry[],
  expected?: string,
): Promise<void> {
  const { project, snapshots } = site;
  const tree = await snapshots.take();
  const replaced = await diffTrees(project, tree, await overlay(project, tree, entries));
  const edited = expected === undefined ? replaced : await diffTrees(project, expected, tree);
  const paths = new Set(edited.map((change) => change.path));
  const files = replaced.map((change) => change.path).filter((file) => paths.has(file));
  if (files.length > 0) {
    const ref = newRef(journal, 'put-back');
    await keep(project, { tree, ref, message: 'The files before some were put back' });
    journal.warn(t`Put back: ${listed(files)}. What stood there is kept in ${ref}`);
  }
  await snapshots.write(replaced.map((change) => change.after));
}
