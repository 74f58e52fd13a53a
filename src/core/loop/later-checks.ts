// The final verifiers and the other stories' `verify` have no baseline, so a story could weaken them unseen.
import { isDeepStrictEqual } from 'node:util';
import type { Verifier } from '../config/config';
import { distinct, finalOnly, verifierLabel } from '../config/verifier';
import { findOriginals, type Sides } from '../guard/originals/find';
import { onlyInspects } from '../guard/originals/inspection';
import { rejectedFor } from '../verdict/judge';
import { findResult, labelOf, openProblems, type Problem } from '../verdict/problems';
import { namesFile } from '../verdict/title';
import { accepted, type Verdict } from '../verdict/verdict';
import { runChecks } from './checks';
import { withSwapped } from './swap';
import type { Scene } from './task';
import type { Trial } from './trial';

/** The verifiers that only run later, and whose own scripts or tests were changed. */
export async function findAltered(
  { session, site, task }: Scene,
  sides: Sides,
  subjects: string[],
): Promise<Verifier[]> {
  if (!task.story || sides.changes.every(({ kind }) => kind === 'added')) return [];
  const others = site.readPlan().stories.filter(({ id }) => id !== task.story?.id);
  const later = distinct([...finalOnly(session.verifiers), ...others.flatMap((story) => story.verify)]);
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

/** The task's gate has to be green. */
export async function passGate(trial: Trial, verdict: Verdict): Promise<Verdict> {
  const { results } = await runChecks(trial.scene, trial.scene.task.gate, 'gate', []);
  trial.checks = [...trial.checks, ...results];
  const problems = openProblems(results, trial.facts.tolerated);
  return problems.length > 0 ? rejectedFor('still-red', problems) : verdict;
}

/** With no baseline, the two runs are compared: what passes now has to pass with the originals. */
export async function holdGate({ scene, change, checks, facts }: Trial, verdict: Verdict): Promise<Verdict> {
  const { task } = scene;
  const verifiers = distinct([...task.gate, ...change.altered]).filter((verifier) => !onlyInspects(verifier));
  if (task.aim.kind === 'approval' || verifiers.length === 0 || change.originals.length === 0) return verdict;
  const { results } = await withSwapped(scene, change.originals, () =>
    runChecks(scene, verifiers, 'originals', []),
  );
  const hidden: Problem[] = [];
  for (const original of results.filter(({ state }) => state === 'red')) {
    const now =
      findResult(checks, labelOf(original)) ??
      (await runChecks(scene, [original.verifier], 'gate', [])).results[0];
    if (now?.state === 'green') hidden.push(...openProblems([original], facts.tolerated));
  }
  if (hidden.length === 0) return verdict;
  // In a fix loop the failure is the very thing to solve, and no explanation stands in for that.
  return facts.explained && task.slot !== 'fix' ? accepted('claimed') : rejectedFor('weakened', hidden);
}
