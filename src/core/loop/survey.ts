import type { Files } from '../git/change';
import { filesOf, storeBlob } from '../git/files';
import { keep } from '../git/kept';
import { absent, findRenames, isAbsent, type TreeChange, type TreeEntry } from '../git/tree';
import { findOriginals, type Original } from '../guard/originals/find';
import { findSuppressions } from '../guard/suppressions';
import type { Finding } from '../journal/events';
import { namesFile } from '../verdict/title';
import { newRef } from './session';
import type { Scene } from './task';

/** The agent's work, as far as it can be told without running anything. */
export interface Survey {
  changes: TreeChange[];
  /** What must stand in the tree for the second run. */
  originals: TreeEntry[];
  suppressed: string[];
  renames: Map<string, string>;
  findings: Finding[];
}

export async function survey(scene: Scene): Promise<Survey> {
  const { session, site, work } = scene;
  const restored = session.testEdits === 'forbid' ? await restoreTests(scene) : [];
  const changes = await site.changes(work.base, work.seen);
  const { before, after } = sides(scene, changes);
  const [originals, suppressions] = await Promise.all([
    originalsOf(scene, changes),
    findSuppressions(changes, before, after),
  ]);

  const troubled = new Set(work.baseline.flatMap((result) => result.diagnostics.map(({ file }) => file)));
  const vanished = changes.some((change) => change.kind === 'deleted' && troubled.has(change.path));
  const userFiles = new Set(work.userFiles);
  const shared = changes
    .map(({ path }) => path)
    .filter((file) => userFiles.has(file) && !site.byProducts.has(file));

  const findings = [...restored];
  if (suppressions.files.length > 0) findings.push({ kind: 'suppressions', files: suppressions.files });
  if (suppressions.nonNull > 0) findings.push({ kind: 'non-null', count: suppressions.nonNull });
  if (shared.length > 0) findings.push({ kind: 'user-files', files: shared });
  return {
    changes,
    originals: await toEntries(scene, originals, changes),
    suppressed: suppressions.files,
    renames: vanished ? await findRenames(site.project, work.base, work.seen) : new Map<string, string>(),
    findings,
  };
}

function sides({ site, work }: Scene, changes: TreeChange[]): Record<'before' | 'after', Files> {
  return {
    before: filesOf(
      site.project,
      work.base,
      changes.map((change) => change.before),
    ),
    after: filesOf(site.project, work.seen, []),
  };
}

function originalsOf(scene: Scene, changes: TreeChange[]): Promise<Original[]> {
  const { task, work } = scene;
  const started = work.baseline
    .filter((result) => result.state !== 'missing')
    .map((result) => result.verifier);
  const subjects = changes
    .map(({ path }) => path)
    .filter((file) => task.story && namesFile(task.story.title, file));
  return findOriginals({
    changes,
    ...sides(scene, changes),
    verifiers: [...started, ...task.gate],
    subjects,
  });
}

async function toEntries(
  { site }: Scene,
  originals: Original[],
  changes: TreeChange[],
): Promise<TreeEntry[]> {
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const entries: TreeEntry[] = [];
  for (const { path, content } of originals) {
    const change = byPath.get(path);
    if (!change) continue;
    const { mode } = isAbsent(change.before) ? change.after : change.before;
    entries.push(
      content ? { path, mode, oid: await storeBlob(site.project, content) } : absent(change.after),
    );
  }
  return entries;
}

/** With `testEdits: forbid`, the tests that existed are simply put back. */
async function restoreTests(scene: Scene): Promise<Finding[]> {
  const { session, site, work } = scene;
  const changes = await site.changes(work.base, work.seen);
  const tests = (await originalsOf(scene, changes)).filter((original) => original.kind === 'test');
  if (tests.length === 0) return [];
  const ref = newRef(session.journal, 'put-back');
  await keep(site.project, {
    tree: work.seen,
    ref,
    parent: work.baseCommit,
    message: 'The tests as the agent left them',
  });
  await site.snapshots.write(await toEntries(scene, tests, changes));
  work.seen = await site.snapshots.take();
  return [{ kind: 'put-back', files: tests.map(({ path }) => path), ref }];
}
