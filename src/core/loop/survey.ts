import type { Verifier } from '../config/config';
import { verifierLabel } from '../config/verifier';
import { filesOf, storeBlob } from '../git/files';
import { keep } from '../git/kept';
import { absent, findRenames, isAbsent, type TreeChange, type TreeEntry } from '../git/tree';
import { findOriginals, type Original, type Sides } from '../guard/originals/find';
import { findsNewCase } from '../guard/originals/new-case';
import { findSuppressions } from '../guard/suppressions';
import type { Finding } from '../journal/events';
import type { Facts } from '../verdict/facts';
import { isAbout } from '../verdict/title';
import { startable } from './checks';
import { findAltered } from './later-checks';
import { newRef } from './session';
import type { Scene } from './task';

/** The agent's work, as far as it can be told without running anything. */
export interface Survey extends Pick<Facts, 'editedTests' | 'editedOwnCheck' | 'foundNewCase'> {
  changes: TreeChange[];
  /** What must stand in the tree for the second run. */
  originals: TreeEntry[];
  /** The verifiers that only run later, and whose own scripts or tests were changed. */
  altered: Verifier[];
  /** The files that gained a suppression. */
  suppressed: string[];
  /** From old names to new, where a file with problems may have been renamed. */
  renames: Map<string, string>;
  findings: Finding[];
}

interface TreeSides extends Sides {
  changes: TreeChange[];
}

export async function survey(scene: Scene): Promise<Survey> {
  const findings = scene.session.testEdits === 'forbid' ? await restoreTests(scene) : [];
  const sides = await sidesOf(scene);
  const { changes, before, after } = sides;
  const altered = await findAltered(scene, sides, subjectsOf(scene, changes));
  const [originals, suppressions] = await Promise.all([
    originalsOf(scene, sides, altered),
    findSuppressions(changes, before, after),
  ]);
  const editedTests = editedTestsAmong(originals, changes);
  const shared = sharedWithUser(scene, changes);

  if (suppressions.files.length > 0) findings.push({ kind: 'suppressions', files: suppressions.files });
  if (suppressions.nonNull > 0) findings.push({ kind: 'non-null', count: suppressions.nonNull });
  if (shared.length > 0) findings.push({ kind: 'user-files', files: shared });
  return {
    changes,
    originals: await toEntries(scene, originals, changes),
    altered,
    editedTests,
    editedOwnCheck: await editsOwnCheck(scene, sides),
    foundNewCase: (await findsNewCase(scene.task.verify, editedTests, sides)).map(verifierLabel),
    suppressed: suppressions.files,
    renames: await renamesOf(scene, changes),
    findings,
  };
}

async function sidesOf({ site, work }: Scene): Promise<TreeSides> {
  const changes = await site.changes(work.base, work.seen);
  const known = changes.map((change) => change.before);
  return {
    changes,
    before: filesOf(site.project, work.base, known),
    after: filesOf(site.project, work.seen, []),
  };
}

/** The changed files that the story is about. */
const subjectsOf = ({ task: { story } }: Scene, changes: TreeChange[]): string[] =>
  changes.map(({ path }) => path).filter((file) => story && isAbout(story.title, file));

function originalsOf(scene: Scene, sides: TreeSides, altered: Verifier[]): Promise<Original[]> {
  const verifiers = [...startable(scene.work.baseline), ...scene.task.gate, ...altered];
  return findOriginals({ ...sides, verifiers, subjects: subjectsOf(scene, sides.changes) });
}

function editedTestsAmong(originals: Original[], changes: TreeChange[]): string[] {
  if (originals.some(({ kind }) => kind !== 'test')) return [];
  const modified = new Set(changes.filter(({ kind }) => kind === 'modified').map(({ path }) => path));
  return originals.map(({ path }) => path).filter((file) => modified.has(file));
}

async function editsOwnCheck(scene: Scene, sides: TreeSides): Promise<boolean> {
  const subjects = subjectsOf(scene, sides.changes);
  const changes = sides.changes.filter(({ path }) => subjects.includes(path));
  const found = await findOriginals({ ...sides, changes, verifiers: scene.task.verify, subjects: [] });
  return found.some(({ kind }) => kind === 'script');
}

/** Git is asked only when a file with problems is gone. */
async function renamesOf({ site, work }: Scene, changes: TreeChange[]): Promise<Map<string, string>> {
  const troubled = new Set(work.baseline.flatMap((result) => result.diagnostics.map(({ file }) => file)));
  const vanished = changes.some(({ kind, path }) => kind === 'deleted' && troubled.has(path));
  return vanished ? findRenames(site.project, work.base, work.seen) : new Map();
}

/** The changed files in which the user had uncommitted work. */
function sharedWithUser({ site, work }: Scene, changes: TreeChange[]): string[] {
  const userFiles = new Set(work.userFiles);
  return changes.map(({ path }) => path).filter((file) => userFiles.has(file) && !site.byProducts.has(file));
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
  const sides = await sidesOf(scene);
  const tests = (await originalsOf(scene, sides, [])).filter(({ kind }) => kind === 'test');
  if (tests.length === 0) return [];
  const ref = newRef(session.journal, 'put-back');
  const message = 'The tests as the agent left them';
  await keep(site.project, { tree: work.seen, ref, parent: work.baseCommit, message });
  await site.snapshots.write(await toEntries(scene, tests, sides.changes));
  work.seen = await site.snapshots.take();
  return [{ kind: 'put-back', files: tests.map(({ path }) => path), ref }];
}
