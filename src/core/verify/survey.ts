import { isDeepStrictEqual } from 'node:util';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { distinct, finalOnly, verifierLabel } from '../config/verifier';
import type { Sides } from '../git/change';
import { findRenames, pathsOf, type TreeChange, type TreeEntry } from '../git/tree';
import { onlyAddsTests } from '../guard/originals/added-tests';
import { editedTestsAmong, toEntries } from '../guard/originals/entries';
import { findOriginals, type Original } from '../guard/originals/find';
import { findsNewCase } from '../guard/originals/new-case';
import type { SoundChange } from '../guard/originals/settings/classify';
import { findSoundSettings } from '../guard/originals/settings/sound';
import { findSuppressions } from '../guard/suppressions';
import { hasSolvedDiagnostics } from '../verdict/changed-checks';
import type { Facts } from '../verdict/facts';
import { startable } from '../verdict/results/problems';
import { isAbout, namesFile } from '../verdict/title';
import type { Candidate } from '../workspace/candidate';
import type { Task, Verification } from './task';

/** The agent's work, as far as it can be told without running anything. */
export interface Survey extends Pick<
  Facts,
  'editedTests' | 'editedOwnCheck' | 'foundNewCase' | 'onlyAddsTests'
> {
  /** What must stand in the tree for the second run. */
  originals: TreeEntry[];
  /** The changed settings that need not, because they were only tightened or excuse only new code. */
  sound: { path: string; change: SoundChange }[];
  /** The verifiers that only run later, and whose own scripts or tests were changed. */
  altered: Verifier[];
  suppressions: { files: string[]; nonNull: number };
  /** From old names to new, where a file with problems may have been renamed. */
  renames: Map<string, string>;
}

export async function surveyWork(
  context: Verification,
  task: Task,
  candidate: Candidate,
  results: CheckResult[],
): Promise<Survey> {
  const { project, notes } = context.workspace;
  const { changes, before, after } = candidate;
  const subjects = subjectsOf(task, changes);
  const altered = await findAltered(context, task, candidate, subjects);
  const [changed, suppressions] = await Promise.all([
    originalsOf(task, candidate, [...startable(notes.baseline), ...altered]),
    findSuppressions(changes, before, after),
  ]);
  const sound = await findSoundSettings(changed, candidate, hasSolvedDiagnostics(notes.baseline, results));
  const originals = changed.filter(({ path }) => !pathsOf(sound).includes(path));
  const editedTests = editedTestsAmong(originals, changes);
  const ofSubjects = { ...candidate, changes: changes.filter(({ path }) => subjects.includes(path)) };
  const ownChecks = await findOriginals({ ...ofSubjects, verifiers: task.verify, subjects: [] });
  // Git is asked for renames only when a file with problems is gone.
  const troubled = new Set(notes.baseline.flatMap((result) => result.diagnostics.map(({ file }) => file)));
  const vanished = changes.some(({ kind, path }) => kind === 'deleted' && troubled.has(path));
  return {
    originals: await toEntries(project, originals, changes),
    sound,
    altered,
    onlyAddsTests: await onlyAddsTests(candidate),
    editedTests,
    editedOwnCheck: ownChecks.some(({ kind }) => kind === 'script'),
    foundNewCase: (await findsNewCase(task.verify, editedTests, candidate)).map(verifierLabel),
    suppressions,
    renames: vanished
      ? await findRenames(project, candidate.base, candidate.tree)
      : new Map<string, string>(),
  };
}

/** With `testEdits: forbid`, the tests that existed are simply put back. */
export async function restoreTests(
  { workspace }: Verification,
  task: Task,
  candidate: Candidate,
): Promise<Candidate> {
  const originals = await originalsOf(task, candidate, startable(workspace.notes.baseline));
  const tests = originals.filter(({ kind }) => kind === 'test');
  if (tests.length === 0) return candidate;
  return workspace.putBack(candidate, await toEntries(workspace.project, tests, candidate.changes));
}

/** The changed files that the story is about. */
const subjectsOf = ({ story }: Task, changes: TreeChange[]): string[] =>
  pathsOf(changes).filter((file) => story && isAbout(story.title, file));

function originalsOf(task: Task, candidate: Candidate, verifiers: Verifier[]): Promise<Original[]> {
  return findOriginals({
    ...candidate,
    verifiers: [...verifiers, ...task.gate],
    subjects: subjectsOf(task, candidate.changes),
  });
}

/** The final verifiers and the other stories' `verify` have no baseline, so a story could weaken them unseen. */
async function findAltered(
  { workspace, checker }: Verification,
  { story }: Task,
  sides: Sides,
  subjects: string[],
): Promise<Verifier[]> {
  if (!story || sides.changes.every(({ kind }) => kind === 'added')) return [];
  const others = workspace.own.readPlan().stories.filter(({ id }) => id !== story.id);
  const later = distinct([...finalOnly(checker.verifiers), ...others.flatMap((other) => other.verify)]);
  if (later.length === 0) return [];

  // What any command has, even one that calls nothing: the tests and the settings.
  const common = await findOriginals({ ...sides, subjects, verifiers: [{ run: '' }] });
  const callsChanged = async (verifiers: Verifier[]): Promise<boolean> =>
    !isDeepStrictEqual(await findOriginals({ ...sides, subjects, verifiers }), common);
  // Asking for all at once saves asking for each of a long plan.
  const anyCalls = await callsChanged(later);
  const altered: Verifier[] = [];
  for (const verifier of later) {
    const named = common.some(({ path }) => namesFile(verifierLabel(verifier), path));
    if (named || (anyCalls && (await callsChanged([verifier])))) altered.push(verifier);
  }
  return altered;
}
