import type { Usage } from '../agents/reply';
import { verifierLabel } from '../config/verifier';
import { keep } from '../git/kept';
import type { Finding } from '../journal/events';
import { newLog } from '../journal/logs';
import { runRefs } from '../journal/prune';
import { headBytes, plain } from '../text/plain';
import { countProblems, countWarnings, labelOf } from '../verdict/problems';
import { rejected, type Verdict } from '../verdict/verdict';
import { assess, type Assessment } from './assess';
import { summarize } from './checks';
import { feedbackOn } from './feedback';
import type { Scene } from './task';
import type { Aftermath } from './turn';
import { saveWork } from './work';

/** An iteration that has begun. */
export interface Begun {
  log: string;
  since: number;
}

/** What the agent said of its work. */
export interface Claim {
  promised: boolean;
  blocked?: string;
  testsChanged?: string;
}

const DETAILS_RECORDED = 20;

/** Where the tree is kept as an iteration left it. */
export const attemptRef = ({ session, iteration }: Scene): string =>
  `${runRefs(session.journal.id)}${iteration ?? 0}`;

export function beginAttempt({ session: { journal }, work, iteration = 0 }: Scene): Begun {
  const log = newLog(journal.dir, `${iteration}-agent`);
  journal.record({
    type: 'iteration-started',
    iteration,
    story: work.story,
    attempt: work.attempts + 1,
    log,
  });
  return { log, since: Date.now() };
}

/** Judges what a turn left: by the agent's word or the guard's where either is against it, else by the checks. */
export async function judgeAttempt(scene: Scene, claim: Claim, aftermath: Aftermath): Promise<Assessment> {
  const { session, work } = scene;
  const claimed = claim.promised || aftermath.flipped;
  const { putBack: files, ref, discarded } = aftermath;
  const putBack: Finding[] = files.length > 0 ? [{ kind: 'put-back', files, ref, discarded }] : [];
  work.explanation = claim.testsChanged ?? work.explanation;
  const unchecked = (verdict: Verdict): Assessment => ({
    verdict,
    claimed,
    checks: [],
    verifiers: session.verifiers,
    findings: putBack,
  });

  if (claim.blocked !== undefined) return unchecked(rejected('blocked', [claim.blocked]));
  if (aftermath.objections.length > 0) return unchecked(rejected('forbidden', aftermath.objections));
  const assessment = await assess(scene, claimed);
  return { ...assessment, findings: [...assessment.findings, ...putBack] };
}

export async function keepAttempt(scene: Scene): Promise<void> {
  const { site, work, iteration = 0 } = scene;
  await keep(site.project, {
    tree: work.seen,
    ref: attemptRef(scene),
    parent: work.baseCommit,
    message: `Iteration ${iteration}`,
  });
}

/** Records the verdict, and readies the next attempt if there is to be one. */
export function endAttempt(
  scene: Scene,
  begun: Begun,
  assessment: Assessment,
  said: { message: string; usage: Usage },
): void {
  const { session, site, work, iteration = 0 } = scene;
  const { verdict, checks, findings, verifiers } = assessment;
  const project = new Set(verifiers.map(verifierLabel));
  const counted = checks.filter((result) => project.has(labelOf(result)));
  work.attempts++;
  if (verdict.kind !== 'accepted') {
    work.feedback = feedbackOn(verdict.reason, checks);
    work.feedback.details.unshift(...findings.flatMap(noteOn));
    saveWork(site.project, work);
  }
  session.journal.record({
    type: 'iteration-ended',
    story: work.story,
    attempt: {
      run: session.journal.id,
      iteration,
      attempt: work.attempts,
      verdict: abridge(verdict),
      checks: checks.map(summarize),
      ...(checks.length > 0 && { problems: countProblems(counted), warnings: countWarnings(counted) }),
      findings,
      message: headBytes(plain(said.message), 1500),
      usage: said.usage,
      ms: Date.now() - begun.since,
      log: begun.log,
      ref: attemptRef(scene),
    },
  });
  assessment.finish?.();
}

/** What the next attempt must know that no check says. */
function noteOn(finding: Finding): string[] {
  const note = (words: string, files: string[] = []): string[] =>
    files.length > 0 ? [`${words}: ${files.slice(0, 50).join(', ')}`] : [];
  if (finding.kind === 'suppressions')
    return note('Remove the suppressions that you added to', finding.files);
  if (finding.kind !== 'put-back') return [];
  return [
    ...note('Your changes to these files were undone', finding.files),
    ...note(
      "These hold the user's uncommitted work. You may edit them, but not delete them or return them to the committed version. If nothing else would do, say that you are blocked",
      finding.discarded,
    ),
  ];
}

/** The journal needs enough to show why. The whole of it is in the logs. */
export function abridge(verdict: Verdict): Verdict {
  if (verdict.kind === 'accepted') return verdict;
  const details = verdict.reason.details
    .slice(0, DETAILS_RECORDED)
    .map((detail) => headBytes(plain(detail), 1000));
  return { ...verdict, reason: { ...verdict.reason, details } };
}
