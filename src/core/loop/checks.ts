import { detectVerifiers } from '../checks/detect';
import { harden } from '../checks/harden';
import type { CheckResult } from '../checks/result';
import { runVerifier } from '../checks/run';
import type { Verifier } from '../config/config';
import { distinct, verifierLabel } from '../config/verifier';
import type { CheckSummary, Purpose } from '../journal/events';
import { newLog } from '../journal/logs';
import { newlyFailing, reconcileRuns } from '../verdict/flaky';
import { countProblems, findResult, labelOf } from '../verdict/problems';
import type { Session } from './session';
import type { Site } from './site';

export interface Occasion {
  session: Session;
  site: Site;
  iteration?: number;
}

/** A test that is known to be flaky gets more chances: it may well fail twice in a row. */
const RERUNS_IF_FLAKY = 3;

/** A verifier that could not start before the work has no originals. */
export const startable = (baseline: CheckResult[]): Verifier[] =>
  baseline.filter(({ state }) => state !== 'missing').map(({ verifier }) => verifier);

/** The project's verifiers, with those that can be detected by now if none were configured. */
export async function verifiersNow({ session, site }: Occasion): Promise<Verifier[]> {
  if (!session.detecting) return session.verifiers;
  const detected = await detectVerifiers(site.project.root);
  return distinct([...session.verifiers, ...detected.map((verifier) => harden(verifier).verifier)]);
}

export function summarize(result: CheckResult): CheckSummary {
  const { state, ms, counts, log } = result;
  const warnings = state === 'green' ? result.diagnostics.length : undefined;
  return { label: labelOf(result), state, ms, problems: countProblems([result]), warnings, counts, log };
}

export async function runCheck(
  { session, site, iteration }: Occasion,
  verifier: Verifier,
  purpose: Purpose,
): Promise<CheckResult> {
  const { journal, signal } = session;
  signal.throwIfAborted();
  journal.record({ type: 'check-started', purpose, iteration, label: verifierLabel(verifier) });
  const log = newLog(journal.dir, `${iteration ?? 0}-${purpose}`);
  const result = await runVerifier(verifier, {
    root: site.project.root,
    log,
    tag: site.tag,
    signal,
    ownFiles: site.ownPaths,
  });
  signal.throwIfAborted();
  journal.record({ type: 'check-ended', purpose, iteration, check: summarize(result) });
  return result;
}

/** Runs the verifiers, and again each one in which a test fails that did not fail in `baseline`. */
export async function runChecks(
  occasion: Occasion,
  verifiers: Verifier[],
  purpose: Purpose,
  baseline: CheckResult[],
): Promise<{ results: CheckResult[]; flaky: string[] }> {
  const known = occasion.session.flaky;
  const results: CheckResult[] = [];
  const flaky: string[] = [];
  for (const verifier of verifiers) {
    let result = await runCheck(occasion, verifier, purpose);
    for (let reruns = 0; reruns < RERUNS_IF_FLAKY; reruns++) {
      const failing = newlyFailing(findResult(baseline, labelOf(result)), result);
      if (failing.length === 0 || (reruns > 0 && !failing.every((name) => known.has(name)))) break;
      const both = reconcileRuns(result, await runCheck(occasion, verifier, 'confirm'));
      result = both.result;
      flaky.push(...both.flaky);
      for (const name of both.flaky) known.add(name);
    }
    results.push(result);
  }
  return { results, flaky: [...new Set(flaky)] };
}
