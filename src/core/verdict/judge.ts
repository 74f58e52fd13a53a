import { t } from '@vscode/l10n';
import type { CheckResult } from '../checks/result';
import type { Change } from '../git/change';
import { isTestFile } from '../guard/originals/tests';
import { describeProblem } from './describe';
import { moreTestsPass, wroteTarget } from './evidence';
import { isFlawInTest } from './in-tests';
import {
  failingTests,
  fileOf,
  findResult,
  openProblems,
  type Problem,
  problemKey,
  problemsOf,
  subtract,
} from './problems';
import { unsolved } from './solved';
import { type Aim, type Target, targetOf, unmet, warningsCount } from './target';
import type { Evidence, ReasonCode, Verdict } from './verdict';
import { broken, brokenWithOriginals, type Comparison, lost } from './worse';

export interface Facts {
  aim: Aim;
  baseline: CheckResult[];
  tolerated: Problem[];
  /** All that the agent has changed since the baseline, the loop's own files aside. */
  changes: Change[];
  /** The files that gained a suppression. */
  suppressed: string[];
  checks: CheckResult[];
  /** The second run, where the agent changed what the checks consist of. */
  originals?: CheckResult[];
  /** The tests that the agent edited, if they are all that the second run puts back. */
  editedTests?: string[];
  /** Whether the agent edited a script of the story's `verify`, as the story asked. */
  editedOwnCheck?: boolean;
  claimed: boolean;
  /** Whether the agent explained its changes to the checks. */
  explained: boolean;
}

export const rejected = (code: ReasonCode, details: string[] = []): Verdict => ({
  kind: 'rejected',
  reason: { code, details },
});
const accepted = (evidence: Evidence): Verdict => ({ kind: 'accepted', evidence });
const comparisonOf = ({ baseline, changes, aim }: Facts): Comparison => ({
  baseline,
  changes,
  warnings: warningsCount(aim),
});

/** The verdict on work to which the guard has no objection. */
export function judge(facts: Facts): Verdict {
  const worse = broken(facts.checks, comparisonOf(facts));
  if (worse.length > 0) return rejected('worse', worse);
  if (facts.aim.kind === 'approval') return accepted('approved');
  const silenced = silencedProblems(facts);
  if (silenced.length > 0) return rejected('suppressed', silenced.map(describeProblem));
  const altered = alteredChecks(facts);
  if (altered.length > 0 && !facts.explained) return rejected('tests-changed', altered);

  const target = targetOf(facts.aim, facts.baseline, facts.tolerated);
  const verdict = target ? judgeTarget(facts, target) : judgeUntargeted(facts);
  if (verdict.kind !== 'accepted') return verdict;
  const masked = maskedProblems(facts);
  if (masked.length > 0 && !facts.explained) return rejected('weakened', masked.map(describeProblem));
  return altered.length + masked.length > 0 ? accepted('claimed') : verdict;
}

/** Problems beyond the target that only the originals still show. The next baseline would be without them. */
function maskedProblems(facts: Facts): Problem[] {
  const all = (results: CheckResult[]): Problem[] =>
    results.flatMap((result) => problemsOf(result, warningsCount(facts.aim)));
  const gone = subtract(all(facts.baseline), all(facts.checks), problemKey).filter(
    ({ kind, check }) => kind !== 'output' || findResult(facts.checks, check)?.state === 'green',
  );
  const solved = subtract(all(facts.baseline), all(facts.originals ?? facts.checks), problemKey);
  const rerun = gone.filter(({ check }) => findResult(facts.originals ?? [], check));
  return hiddenAmong(subtract(rerun, solved, problemKey), facts);
}

/** What the checks held before and hold no longer, because the agent changed them. */
export function alteredChecks(facts: Facts): string[] {
  const testsEdited = facts.changes.some((change) => change.kind !== 'added' && isTestFile(change.path));
  const comparison = comparisonOf(facts);
  return [
    ...lost(facts.checks, comparison, testsEdited),
    ...brokenWithOriginals(facts.originals ?? [], comparison),
  ];
}

/** Whether the story has nothing to show but a claim and a change. */
export function isUncovered({ aim, baseline, tolerated }: Facts): boolean {
  return (
    aim.kind === 'story' &&
    !targetOf(aim, baseline, tolerated) &&
    openProblems(baseline, tolerated).length === 0
  );
}

function silencedProblems({ aim, baseline, checks, suppressed }: Facts): Problem[] {
  const inFiles = (results: CheckResult[], warnings: boolean): Problem[] =>
    results
      .flatMap((result) => problemsOf(result, warnings))
      .filter((problem) => problem.kind === 'diagnostic' && suppressed.includes(fileOf(problem) ?? ''));
  return subtract(inFiles(baseline, warningsCount(aim)), inFiles(checks, true), problemKey);
}

/** Of the problems that the second run still has, those that the change to the checks only hid. */
const hiddenAmong = (problems: Problem[], { editedTests = [], aim, baseline }: Facts): Problem[] =>
  problems.filter((problem) => !isFlawInTest(problem, editedTests, aim, baseline));

/** A test that was taken out no longer fails, and is still not solved. */
function describeLeft(problem: Problem, checks: CheckResult[]): string {
  if (problem.kind !== 'test') return describeProblem(problem);
  const { name } = problem.test;
  const fails = checks.flatMap(failingTests).some((test) => test.name === name);
  return fails ? describeProblem(problem) : t`Test gone or skipped: ${name}`;
}

function judgeTarget(facts: Facts, target: Target): Verdict {
  const { aim, baseline, checks, originals, changes } = facts;
  const red = aim.kind === 'green' ? openProblems(checks, facts.tolerated) : [];
  if (red.length > 0) return rejected('still-red', red.map(describeProblem));
  const left = unmet(target, aim, baseline, checks);
  if (left.length > 0)
    return rejected(
      'target-unmet',
      left.map((problem) => describeLeft(problem, checks)),
    );
  const hidden = hiddenAmong(unmet(target, aim, baseline, originals ?? []), facts);
  if (hidden.length > 0) return rejected('weakened', hidden.map(describeProblem));

  const wrote =
    target.source !== 'title' &&
    (facts.editedOwnCheck === true || wroteTarget(target, baseline, checks, changes));
  const needsClaim = aim.kind === 'green' ? aim.needsClaim : target.source === 'title' || wrote;
  if (needsClaim && !facts.claimed) return rejected('no-claim');

  const files = new Set(target.source === 'title' ? target.problems.map(fileOf) : []);
  const deleted = changes.filter((change) => change.kind === 'deleted' && files.has(change.path));
  if (deleted.length > 0)
    return { kind: 'review', reason: { code: 'target-deleted', details: deleted.map(({ path }) => path) } };
  if (target.problems.length === 0) return accepted(moreTestsPass(baseline, checks) ? 'tested' : 'claimed');
  return accepted(wrote ? 'tested' : 'proven');
}

function judgeUntargeted(facts: Facts): Verdict {
  const { baseline, tolerated, checks, originals, changes, claimed } = facts;
  const open = openProblems(baseline, tolerated);
  if (open.length > 0) {
    const solved = subtract(open, unsolved(open, baseline, checks), problemKey);
    if (solved.length === 0)
      return rejected('no-progress', openProblems(checks, tolerated).map(describeProblem));
    const rerun = solved.filter((problem) => originals && findResult(originals, problem.check));
    const hidden = hiddenAmong(unsolved(rerun, baseline, originals ?? []), facts);
    if (hidden.length === solved.length) return rejected('weakened', hidden.map(describeProblem));
    return claimed ? accepted('tested') : rejected('no-claim');
  }
  if (changes.length === 0)
    return claimed
      ? { kind: 'review', reason: { code: 'already-done', details: [] } }
      : rejected('no-change');
  if (!claimed) return rejected('no-claim');
  return accepted(moreTestsPass(baseline, checks) ? 'tested' : 'claimed');
}
