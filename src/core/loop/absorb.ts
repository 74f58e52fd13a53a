import { descends, readHead } from '../git/head';
import { resolveCommit } from '../git/history';
import { keep } from '../git/kept';
import { findObject } from '../git/objects';
import { findUncommitted } from '../git/staging';
import { overlay, type TreeChange, treeOrEmpty } from '../git/tree';
import type { Journal } from '../journal/journal';
import { newRef } from './session';
import type { Site } from './site';
import type { Work } from './work';

/** Whether stored work still belongs here: the user may have moved to another branch, or git cleaned it away. */
export async function stillApplies({ project }: Site, work: Work): Promise<boolean> {
  const head = await readHead(project);
  const [follows, base, seen] = await Promise.all([
    descends(project, head, work.head),
    resolveCommit(project, work.baseCommit),
    findObject(project, work.seen, 'tree'),
  ]);
  return follows && base !== undefined && seen !== undefined;
}

/** Keeps the tree that the agent's work is measured from. */
export function keepBase(
  journal: Journal,
  { project }: Site,
  tree: string,
  parent?: string,
): Promise<string> {
  return keep(project, {
    tree,
    parent,
    ref: newRef(journal, 'start'),
    message: "The files before the agent's work",
  });
}

/**
 * Takes in what has happened since the loop last looked, and returns the edits that are now part of the base.
 * Edits between agent runs are the user's, as is whatever the user has committed. An edit to a file that the
 * agent is still working on goes with that work.
 */
export async function absorb(journal: Journal, site: Site, work: Work): Promise<TreeChange[]> {
  const { project } = site;
  const [tree, head] = await Promise.all([site.snapshots.take(), readHead(project)]);
  const moved = head.commit !== work.head.commit;
  const edits = await site.changes(work.seen, tree);
  const theirs: TreeChange[] = [];
  if (moved || edits.length > 0) {
    const committed = moved
      ? await site.changes(
          await treeOrEmpty(project, work.head.commit),
          await treeOrEmpty(project, head.commit),
        )
      : [];
    const released = new Set(committed.map(({ path }) => path));
    const agents = new Set(
      (await site.changes(work.base, work.seen))
        .map(({ path }) => path)
        .filter((file) => !released.has(file)),
    );
    theirs.push(...(await site.changes(work.base, tree)).filter(({ path }) => !agents.has(path)));

    const { files } = await findUncommitted(project);
    const shared = work.userFiles.filter((file) => agents.has(file));
    work.userFiles = [...shared, ...files.filter((file) => !agents.has(file) && !site.isOwn(file))];
    work.committed = work.committed.filter(({ path }) => !released.has(path));
  }
  if (theirs.length > 0) {
    work.base = await overlay(
      project,
      work.base,
      theirs.map((change) => change.after),
    );
    work.baseCommit = await keepBase(journal, site, work.base, work.baseCommit);
  }
  Object.assign(work, { seen: tree, head });
  return theirs;
}
