import { t } from '@vscode/l10n';
import { commitTree } from '../git/kept';
import { afterOf, beforeOf, diffTrees, overlay, pathsOf, type TreeEntry } from '../git/tree';
import { listed } from '../text/list';
import type { Checkout } from './checkout';
import { beginStep, endStep } from './steps';

/** Runs `use` while `entries` stand in for the real files, which come back whatever happens. */
export async function withSwapped<T>(
  checkout: Checkout,
  entries: TreeEntry[],
  use: () => Promise<T>,
  /** More files that are to be the same afterwards, since a verifier may derive them from the swapped ones. */
  derived: string[] = [],
): Promise<T> {
  if (entries.length === 0) return use();
  const { project, snapshots } = checkout;
  const { tree } = await checkout.look();
  const swapped = await overlay(project, tree, entries);
  const changes = await diffTrees(project, tree, swapped);
  await checkout.keep(
    'before-swap',
    'The files before a swap',
    tree,
    await commitTree(project, swapped, 'The files in a swap'),
  );

  // Under the old ignore rules, what only the new ones ignore would get into a snapshot.
  if (changes.some(({ path }) => path.endsWith('.gitignore'))) snapshots.shield();
  beginStep(checkout, 'swap', { entries: beforeOf(changes) });
  try {
    await snapshots.write(afterOf(changes));
    return await use();
  } finally {
    const watched = new Set([...pathsOf(changes), ...derived, ...checkout.generated]);
    const now = await snapshots.take();
    const real = beforeOf(await diffTrees(project, tree, now)).filter(({ path }) => watched.has(path));
    await replaceFiles(checkout, now, real, swapped);
    endStep(project, 'swap');
  }
}

/**
 * Writes `entries`. A file that is neither as they say nor as in `expected` has been edited meanwhile: that edit
 * is kept in a ref, and the user is told.
 */
export async function putBack(checkout: Checkout, entries: TreeEntry[], expected?: string): Promise<void> {
  if (entries.length > 0) await replaceFiles(checkout, await checkout.snapshots.take(), entries, expected);
}

async function replaceFiles(
  checkout: Checkout,
  tree: string,
  entries: TreeEntry[],
  expected?: string,
): Promise<void> {
  const { project, snapshots, generated } = checkout;
  const replaced = await diffTrees(project, tree, await overlay(project, tree, entries));
  const edited = new Set(
    pathsOf(expected === undefined ? replaced : await diffTrees(project, expected, tree)),
  );
  const files = pathsOf(replaced).filter((file) => edited.has(file));
  if (files.length > 0) {
    const { ref } = await checkout.keep('put-back', 'The files before some were put back', tree);
    const named = files.filter((file) => !generated.has(file));
    if (named.length > 0)
      checkout.holder.journal.warn(t`Put back: ${listed(named)}. What stood there is kept in ${ref}`);
  }
  await snapshots.write(afterOf(replaced));
}
