import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { distinct, everyTime } from '../config/verifier';
import type { Finding } from '../journal/events';
import { saveProblems } from '../journal/problems';
import { alteredChecks } from '../verdict/altered';
import { judge } from '../verdict/judge';
import type { Verdict } from '../verdict/verdict';
import { runChecks, verifiersNow } from './checks';
import { holdGate, passGate } from './later-checks';
import { prove } from './proof';
import { judgeWithOriginals } from './second-run';
import { survey } from './survey';
import type { Scene } from './task';
import { openTrial, type Trial } from './trial';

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
  const due = distinct([...everyTime(verifiers), ...task.verify]);
  const { results, flaky } = await runChecks(scene, due, 'attempt', work.baseline);
  saveProblems(session.journal.dir, results);
  const trial = openTrial(scene, change, results, claimed);

  let verdict = judge(trial.facts);
  if (verdict.kind !== 'rejected') verdict = await judgeWithOriginals(trial, verdict);
  if (verdict.kind === 'accepted') verdict = await prove(trial, verdict);
  if (verdict.kind === 'accepted') verdict = await passGate(trial, verdict);
  if (verdict.kind === 'accepted') verdict = await holdGate(trial, verdict);

  return { verdict, claimed, checks: trial.checks, verifiers, findings: findingsOf(trial, verdict, flaky) };
}

/** What the user should know, whatever the verdict. */
function findingsOf({ scene, change, facts }: Trial, verdict: Verdict, flaky: string[]): Finding[] {
  const findings: Finding[] = [];
  const why = scene.work.explanation;
  if (why !== undefined && (change.originals.length > 0 || alteredChecks(facts).length > 0))
    findings.push({ kind: 'tests-changed', why, files: change.originals.map(({ path }) => path) });
  findings.push(...change.findings);
  if (flaky.length > 0) findings.push({ kind: 'flaky', tests: flaky });
  if (verdict.kind === 'accepted' && verdict.evidence === 'claimed' && change.changes.length === 0)
    findings.push({ kind: 'no-work' });
  return findings;
}
