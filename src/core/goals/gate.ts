import { reopen } from '../actions/reopen';
import type { CheckResult } from '../checks/result';
import { distinct, everyTime, verifierLabel } from '../config/verifier';
import { saveProblems } from '../journal/problems';
import { declareBaseline, measure } from '../loop/baseline';
import { runChecks } from '../loop/checks';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { verifiersOf } from '../loop/story-task';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { findResult, openProblems } from '../verdict/problems';

const FAILURES_NAMED = 50;

export type Gate = 'green' | 'unverified' | 'red' | 'reopened';

/**
 * Runs every verifier, and the `verify` of every done story. A story whose check has broken is opened again,
 * unless it is in `reopened` already.
 */
export async function finalGate(session: Session, site: Site, reopened: Set<string>): Promise<Gate> {
  const occasion = { session, site };
  if (!session.tolerated && session.config.baseline === 'tolerate') {
    await declareBaseline(occasion, await measure(occasion, everyTime(session.verifiers)));
  }
  const done = site.readPlan().stories.filter((story) => story.done);
  const verifiers = distinct([...session.verifiers, ...done.flatMap(verifiersOf)]);
  const { results } = await runChecks(occasion, verifiers, 'gate', site.verified?.results ?? []);
  const failures = (some: CheckResult[]): string[] =>
    openProblems(some, session.tolerated ?? [])
      .slice(0, FAILURES_NAMED)
      .map((problem) => oneLine(describeProblem(problem), 300));
  const all = failures(results);
  saveProblems(session.journal.dir, results);
  session.journal.record({ type: 'gate-ended', green: all.length === 0, failures: all });
  if (all.length === 0) return results.length > 0 ? 'green' : 'unverified';

  let gate: Gate = 'red';
  for (const story of done.filter(({ id }) => !reopened.has(id))) {
    const own = failures(
      verifiersOf(story).flatMap((verifier) => findResult(results, verifierLabel(verifier)) ?? []),
    );
    if (own.length === 0) continue;
    reopened.add(story.id);
    await reopen(
      session,
      site,
      story,
      ['This story was done, but its own check now fails:', ...own].join('\n'),
    );
    gate = 'reopened';
  }
  return gate;
}
