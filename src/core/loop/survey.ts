import { isDeepStrictEqual } from 'node:util';
import type { Verifier } from '../config/config';
import { verifierLabel } from '../config/verifier';
import type { Files } from '../git/change';
import { filesOf, storeBlob } from '../git/files';
import { keep } from '../git/kept';
import { absent, findRenames, isAbsent, type TreeChange, type TreeEntry } from '../git/tree';
import { findOriginals, type Original } from '../guard/originals/find';
import { findSuppressions } from '../guard/suppressions';
import type { Finding } from '../journal/events';
import { isAbout, namesFile } from '../verdict/title';
import { distinct, finalOnly } from './checks';
import { newRef } from './session';
import type { Scene } from './task';

/** The agent's work, as far as it can be told without running anything. */
export interface Survey {
  changes: TreeChange[];
  /** What must stand in the tree for the second run. */
  originals: TreeEntry[];
  /** The edited tests, if the originals are nothing else. */
  editedTests: string[];
  /** The verifiers that only run later, and whose own scripts or tests were changed. */
  altered: Verifier[];
  /** Whether the story is about a script of its own `verify`, and so the agent wrote that check. */
  editedOwnCheck: boolean;
  suppressed: string[];
  renames: Map<string, string>;
  findings: Finding[];
}

export async function survey(scene: Scene): Promise<Survey> {
  const { session, site, work } = scene;
  const restored = session.testEdits === 'forbid' ? await restoreTests(scene) : [];
  const changes = await site.changes(work.base, work.seen);
  const { before, after } = sides(scene, changes);
  const altered = await alteredGate(scene, changes);
  const [originals, suppressions] = await Promise.all([
    originalsOf(scene, changes, [...started(scene), ...altered]),
    findSuppressions(changes, before, after),
  ]);

  const troubled = new Set(work.baseline.flatMap((result) => result.diagnostics.map(({ file }) => file)));
  const vanished = changes.some((change) => change.kind === 'deleted' && troubled.has(change.path));
  const renames = vanished
    ? await findRenames(site.project, work.base, work.seen)
    : new Map<string, string>();
  const modified = new Set(changes.filter(({ kind }) => kind === 'modified').map(({ path }) => path));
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
    editedTests: originals.every(({ kind }) => kind === 'test')
      ? originals.map(({ path }) => path).filter((file) => modified.has(file))
      : [],
    altered,
    editedOwnCheck: await editsOwnCheck(scene, changes),
    // Problems go by their files' old names.
    suppressed: suppressions.files.map((file) => [...renames].find(([, to]) => to === file)?.[0] ?? file),
    renames,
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

const started = ({ task, work }: Scene): Verifier[] => [
  ...work.baseline.filter(({ state }) => state !== 'missing').map(({ verifier }) => verifier),
  ...task.gate,
];

function originalsOf(scene: Scene, changes: TreeChange[], verifiers: Verifier[]): Promise<Original[]> {
  const { story } = scene.task;
  const subjects = changes.map(({ path }) => path).filter((file) => story && isAbout(story.title, file));
  return findOriginals({ changes, ...sides(scene, changes), verifiers, subjects });
}

async function editsOwnCheck(scene: Scene, all: TreeChange[]): Promise<boolean> {
  const { story, verify } = scene.task;
  const changes = all.filter(({ path }) => story && isAbout(story.title, path));
  const found = await findOriginals({ changes, ...sides(scene, all), verifiers: verify, subjects: [] });
  return found.some(({ kind }) => kind === 'script');
}

/** The final gate and the other stories' checks have no baseline, so a story could otherwise weaken them unseen. */
async function alteredGate(scene: Scene, changes: TreeChange[]): Promise<Verifier[]> {
  const { session, site, task } = scene;
  if (!task.story || changes.every(({ kind }) => kind === 'added')) return [];
  const others = site.readPlan().stories.filter(({ id }) => id !== task.story?.id);
  const later = distinct([...finalOnly(session.verifiers), ...others.flatMap((story) => story.verify)]);
  if (later.length === 0) return [];
  // What any command has, even one that calls nothing: the tests and the settings.
  const common = await originalsOf(scene, changes, [{ run: '' }]);
  const callsChanged = async (verifiers: Verifier[]): Promise<boolean> =>
    !isDeepStrictEqual(await originalsOf(scene, changes, verifiers), common);
  const anyCalls = await callsChanged(later);
  const altered: Verifier[] = [];
  for (const verifier of later) {
    const named = common.some(({ path }) => namesFile(verifierLabel(verifier), path));
    if (named || (anyCalls && (await callsChanged([verifier])))) altered.push(verifier);
  }
  return altered;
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
  const tests = (await originalsOf(scene, changes, started(scene))).filter(
    (original) => original.kind === 'test',
  );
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
