import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import type { Verifier } from '../config/config';
import { finalOnly } from '../config/verifier';
import { RalphError } from '../error';
import { saveProblems } from '../journal/problems';
import { listed } from '../text/list';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { reconcileRuns } from '../verdict/flaky';
import { allProblems, countProblems, countWarnings, labelOf } from '../verdict/problems';
import { type Occasion, runCheck } from './checks';

const TOLERATED_NAMED = 200;

/** Runs the verifiers before any work. A check must be able to fail twice, so a red one is run once more. */
export async function measure(occasion: Occasion, verifiers: Verifier[]): Promise<CheckResult[]> {
  if (verifiers.length === 0) return [];
  const { session, site } = occasion;
  const before = await site.snapshots.take();
  const results: CheckResult[] = [];
  for (const verifier of verifiers) {
    const first = await runCheck(occasion, verifier, 'baseline');
    const settled = first.state !== 'red' || 'absent' in verifier;
    results.push(settled ? first : confirm(occasion, first, await runCheck(occasion, verifier, 'confirm')));
  }
  for (const { path } of await site.changes(before, await site.snapshots.take())) site.byProducts.add(path);
  session.signal.throwIfAborted();
  return results;
}

function confirm({ session }: Occasion, first: CheckResult, second: CheckResult): CheckResult {
  const { result, flaky } = reconcileRuns(first, second);
  for (const name of flaky) session.flaky.add(name);
  if (flaky.length > 0) session.journal.warn(t`Flaky, and not held against any story: ${listed(flaky)}`);
  if (flaky.length > 0 || second.state !== 'green') return result;

  const message = t`${labelOf(first)} was red, and then green with nothing changed, so it cannot tell whether work is done.`;
  // Only the run's first baseline can refuse the start.
  if (session.tolerated === undefined) {
    throw new RalphError(
      'verifier',
      message,
      t`Make it give the same answer every time, for example by turning off its cache.`,
    );
  }
  session.journal.warn(message);
  return result;
}

/** Records the run's first baseline, and settles what is tolerated. */
export async function declareBaseline(occasion: Occasion, results: CheckResult[]): Promise<void> {
  const { session } = occasion;
  if (session.tolerated) return;
  const tolerating = session.config.baseline === 'tolerate';
  const all = tolerating ? [...results, ...(await measure(occasion, finalOnly(session.verifiers)))] : [];
  session.tolerated = allProblems(all.filter(({ state }) => state !== 'missing'));
  // The work may be to install it, so this is no reason to refuse.
  for (const result of results.filter(({ state }) => state === 'missing')) {
    const cause = t`"${oneLine(labelOf(result))}" could not start: ${oneLine(result.tail, 300)}`;
    session.journal.warn(
      `${cause}\n${t`Unless the agent can mend that, cancel the loop: no work can pass.`}`,
    );
  }
  saveProblems(session.journal.dir, results);
  session.journal.record({
    type: 'baseline',
    problems: countProblems(results),
    warnings: countWarnings(results),
    tolerated: session.tolerated
      .slice(0, TOLERATED_NAMED)
      .map((problem) => oneLine(describeProblem(problem))),
  });
}
