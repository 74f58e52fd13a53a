import { detectVerifiers } from '../checks/detect';
import { harden } from '../checks/harden';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { isTestFile } from '../guard/originals/tests';
import type { Finding } from '../journal/events';
import { saveProblems } from '../journal/problems';
import { describeProblem } from '../verdict/describe';
import { alteredChecks, type Facts, isUncovered, judge, rejected } from '../verdict/judge';
import { openProblems, withOldNames } from '../verdict/problems';
import type { Verdict } from '../verdict/verdict';
import { distinct, everyTime, runCheck, runChecks } from './checks';
import { holdGate, runOriginals } from './second-run';
import { type Survey, survey } from './survey';
import { withSwapped } from './swap';
import type { Scene } from './task';

export interface Assessment {
  verdict: Verdict;
  /** Whether the agent said that it is done. */
  claimed: boolean;
  checks: CheckResult[];
  /** The project's verifiers, with those that this work has brought. */
  verifiers: Verifier[];
  findings: Finding[];
  /** Set once the work is committed. It records that, after the verdict has been recorded. */
  finish?: () => void;
}

/** Runs the checks on the work, and judges it. Each further run is made only for work that has passed so far. */
export async function assess(scene: Scene, claimed: boolean): Promise<Assessment> {
  const { session, task, work } = scene;
  const change = await survey(scene);
  const verifiers = await verifiersNow(scene);
  const { results: checks, flaky } = await runChecks(
    scene,
    distinct([...everyTime(verifiers), ...task.verify]),
    'attempt',
    work.baseline,
  );
  saveProblems(session.journal.dir, checks);

  const facts: Facts = {
    aim: task.aim,
    baseline: work.baseline,
    tolerated: session.tolerated ?? [],
    changes: change.changes.map((one) => (change.renames.has(one.path) ? { ...one, kind: 'modified' } : one)),
    suppressed: change.suppressed,
    editedTests: change.editedTests,
    editedOwnCheck: change.editedOwnCheck,
    checks: withOldNames(checks, change.renames),
    claimed,
    explained: work.explanation !== undefined,
  };
  let verdict = judge(facts);
  if (verdict.kind !== 'rejected' && task.aim.kind !== 'approval' && change.originals.length > 0) {
    facts.originals = await runOriginals(scene, change, facts);
    verdict = judge(facts);
  }
  if (verdict.kind === 'accepted' && session.config.requireProof && isUncovered(facts))
    verdict = await prove(scene, change, verdict);
  if (verdict.kind === 'accepted') verdict = await passGate(scene, checks, verdict);
  if (verdict.kind === 'accepted' && task.aim.kind !== 'approval')
    verdict = await holdGate(scene, change, checks, verdict);

  const findings = [...change.findings];
  if (flaky.length > 0) findings.push({ kind: 'flaky', tests: flaky });
  if (work.explanation !== undefined && (change.originals.length > 0 || alteredChecks(facts).length > 0)) {
    findings.unshift({
      kind: 'tests-changed',
      why: work.explanation,
      files: change.originals.map(({ path }) => path),
    });
  }
  if (verdict.kind === 'accepted' && verdict.evidence === 'claimed' && change.changes.length === 0)
    findings.push({ kind: 'no-work' });
  return { verdict, claimed, checks, verifiers, findings };
}

async function verifiersNow({ session, site }: Scene): Promise<Verifier[]> {
  if (!session.detecting) return session.verifiers;
  const detected = await detectVerifiers(site.project.root);
  return distinct([...session.verifiers, ...detected.map((verifier) => harden(verifier).verifier)]);
}

/** `requireProof`: with the new tests in place and all else as it was, some verifier has to fail. */
async function prove(scene: Scene, { changes, originals }: Survey, verdict: Verdict): Promise<Verdict> {
  const hasTests = changes.some(({ path, kind }) => kind !== 'deleted' && isTestFile(path));
  if (!hasTests) return rejected('unproven');
  const settings = new Set(originals.map(({ path }) => path));
  const oldCode = changes
    .filter(({ path }) => !isTestFile(path) && !settings.has(path))
    .map(({ before }) => before);
  const fails = await withSwapped(scene, oldCode, async () => {
    for (const verifier of everyTime(await verifiersNow(scene))) {
      const result = await runCheck(scene, verifier, 'proof');
      if (openProblems([result], scene.session.tolerated ?? []).length > 0) return true;
    }
    return false;
  });
  return fails ? verdict : rejected('unproven');
}

async function passGate(scene: Scene, checks: CheckResult[], verdict: Verdict): Promise<Verdict> {
  const { results } = await runChecks(scene, scene.task.gate, 'gate', []);
  checks.push(...results);
  const problems = openProblems(results, scene.session.tolerated ?? []);
  return problems.length > 0 ? rejected('still-red', problems.map(describeProblem)) : verdict;
}
