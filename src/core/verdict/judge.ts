import { alteredChecks } from './altered';
import { failuresOf, vanishedOf } from './authored-tests';
import { awaitedFailures } from './awaited-failures';
import { holdsOnNewChecks } from './changed-checks';
import { describeGone, describeProblem, describeUnmet } from './describe';
import { describeFacts } from './describe-facts';
import { agentsShare, evidenceOfOwnTests, lacksProof } from './evidence';
import { comparisonOf, type Facts } from './facts';
import { hiddenAmong, maskedProblems, silencedProblems } from './hidden';
import type { ReasonCode } from './reasons';
import { fileOf, findResult, openProblems, type Problem, problemsLess } from './results/problems';
import { unsolved } from './results/solved';
import { broken } from './results/worse';
import { canWait, type Target, targetOf, unmet } from './target';
import { accepted, rejected, type Verdict } from './verdict';

const rejectedFor = (code: ReasonCode, problems: Problem[]): Verdict =>
  rejected(code, problems.map(describeProblem));
const toReview = (code: ReasonCode, details: string[] = []): Verdict => ({
  kind: 'review',
  reason: { code, details },
});

const isMereCheckpoint = ({ aim, changes }: Facts): boolean =>
  aim.kind === 'story' && aim.isCheckpoint === true && changes.length === 0;

/** Whether nothing was changed, although something was to be. */
export const isIdle = (facts: Facts): boolean =>
  facts.changes.length === 0 && !facts.uncommittable?.length && !isMereCheckpoint(facts);

/** The rejections that a change of the checks can be behind. */
const OVER_CHECKS: ReasonCode[] = ['tests-changed', 'weakened', 'target-unmet', 'no-progress'];

/** The only place that decides. */
export function judge(facts: Facts): Verdict {
  const { obstacle, aim, gate = [], hiddenLater = [], reviewerObjects } = facts;
  if (obstacle) return rejected(obstacle.code, obstacle.details);
  const verdict = judgeChecks(facts);
  if (verdict.kind !== 'accepted') return verdict;

  if (lacksProof(facts, verdict.evidence) && !isMereCheckpoint(facts))
    return rejected('unproven', facts.proof?.unnoticed ? describeFacts(facts) : []);
  const red = openProblems(gate, facts.tolerated);
  if (red.length > 0) return rejectedFor('still-red', red);
  // In a fix loop no explanation stands in for solving a failure.
  const isExcused = facts.permitted === true || (facts.explained && !(aim.kind === 'green' && aim.isFix));
  if (hiddenLater.length > 0 && !isExcused) return rejectedFor('weakened', hiddenLater);
  if (reviewerObjects) return rejected('reviewer', reviewerObjects);
  return hiddenLater.length > 0 ? accepted('claimed') : verdict;
}

/** Whether nothing speaks against the work so far, so that it is worth finding out more. */
export const isWorthPursuing = (facts: Facts): boolean => judge(facts).kind !== 'rejected';

function judgeChecks(facts: Facts): Verdict {
  if (awaitedFailures(facts).length > 0) return accepted('claimed');
  const worse = broken(facts.checks, comparisonOf(facts));
  const failing = new Set(failuresOf(facts.authored, facts.baseline, facts.checks).map(describeProblem));
  if (worse.some((one) => !failing.has(one))) return rejected('worse', worse);
  if (facts.aim.kind === 'approval') return facts.claimed ? accepted('approved') : rejected('no-change');
  const silenced = silencedProblems(facts);
  if (silenced.length > 0) return rejectedFor('suppressed', silenced);

  const overTests = judgeAuthored(facts, [...failing]);
  if (overTests) return overTests;

  const verdict = judgeOnOriginals(facts);
  if (verdict.kind !== 'rejected' || !OVER_CHECKS.includes(verdict.reason.code)) return verdict;
  if (!facts.changedChecks || facts.aim.kind !== 'story' || !holdsOnNewChecks(facts)) return verdict;
  if (facts.permitted) return facts.claimed ? accepted('claimed') : rejected('no-claim');
  // Whether a check that was red was wrong is for the user to say. Another attempt would only learn to hide it.
  return facts.explained && facts.claimed
    ? toReview('weakened', [facts.explanation ?? '', ...verdict.reason.details].filter(Boolean))
    : verdict;
}

/** What stands in the way if the tests that were written first do not pass. Whether they are wrong is for the user to say. */
function judgeAuthored(
  { authored, baseline, checks, explained, explanation = '' }: Facts,
  failing: string[],
): Verdict | undefined {
  if (!authored) return undefined;
  const hidden =
    failing.length > 0 ? [] : failuresOf(authored, baseline, authored.asWritten).map(describeProblem);
  if (hidden.length > 0)
    return explained ? toReview('disputed', [explanation, ...hidden]) : rejected('weakened', hidden);
  const left = failing.length > 0 ? failing : vanishedOf(authored, baseline, checks).map(describeGone);
  if (left.length === 0) return undefined;
  return authored.isDisputed ? toReview('disputed', [explanation, ...left]) : rejected('target-unmet', left);
}

/** The verdict if the checks count as they were before the work. */
function judgeOnOriginals(facts: Facts): Verdict {
  const [altered, masked, verdict] = [alteredChecks(facts), maskedProblems(facts), judgeProgress(facts)];
  // To update the tests that it may change takes nothing from a story that is proven without that.
  const isProven = verdict.kind === 'accepted' && verdict.evidence === 'proven';
  if (facts.permitted && isProven && masked.length === 0) return verdict;
  if (altered.length > 0 && !facts.explained) return rejected('tests-changed', altered);
  if (verdict.kind !== 'accepted') return verdict;
  // A prompt loop has nobody to review it.
  if (masked.length > 0 && (!facts.explained || facts.aim.kind === 'story'))
    return rejectedFor('weakened', masked);
  // An explanation is only the agent's word.
  return altered.length > 0 || masked.length > 0 ? accepted('claimed') : verdict;
}

/** The three rows of the table in docs/verdict.md. */
function judgeProgress(facts: Facts): Verdict {
  const target = targetOf(facts.aim, facts.baseline, facts.tolerated);
  if (target) return judgeTarget(facts, target);
  const open = openProblems(facts.baseline, facts.tolerated);
  return open.length > 0 && !facts.authored ? judgeOnRed(facts, open) : judgeOnGreen(facts);
}

function judgeTarget(facts: Facts, target: Target): Verdict {
  const { aim, baseline, checks, originals = [], changes } = facts;
  const red = aim.kind === 'green' ? openProblems(checks, facts.tolerated) : [];
  if (red.length > 0) return rejectedFor('still-red', red);
  const left = unmet(target, aim, baseline, checks);
  if (left.length > 0) return rejected('target-unmet', describeUnmet(left, checks));
  const hidden = hiddenAmong(unmet(target, aim, baseline, originals), facts);
  if (hidden.length > 0) return rejectedFor('weakened', hidden);

  const share = agentsShare(facts, target);
  const needsClaim =
    aim.kind === 'green' ? aim.needsClaim : target.source === 'title' || share !== 'none' || facts.brokeOff;
  if (needsClaim && !facts.claimed) return rejected('no-claim');

  const named = new Set(target.source === 'title' ? target.problems.map(fileOf) : []);
  const deleted = changes.flatMap(({ kind, path }) => (kind === 'deleted' && named.has(path) ? [path] : []));
  if (deleted.length > 0) return toReview('target-deleted', deleted);
  if (facts.editedOwnCheck && share === 'all') return accepted('tested');
  return accepted(target.problems.length === 0 || share === 'all' ? evidenceOfOwnTests(facts) : 'proven');
}

function judgeOnRed(facts: Facts, open: Problem[]): Verdict {
  const { aim, baseline, tolerated, checks, originals = [] } = facts;
  const solved = problemsLess(open, unsolved(open, baseline, checks));
  if (solved.length === 0)
    return canWait(aim, open)
      ? judgeOnGreen(facts)
      : rejectedFor('no-progress', openProblems(checks, tolerated));
  const rerun = solved.filter(({ check }) => findResult(originals, check));
  const hidden = hiddenAmong(unsolved(rerun, baseline, originals), facts);
  if (hidden.length === solved.length) return rejectedFor('weakened', hidden);
  return facts.claimed ? accepted('tested') : rejected('no-claim');
}

function judgeOnGreen(facts: Facts): Verdict {
  if (isIdle(facts)) return facts.claimed ? toReview('already-done') : rejected('no-change');
  return facts.claimed ? accepted(evidenceOfOwnTests(facts)) : rejected('no-claim');
}
