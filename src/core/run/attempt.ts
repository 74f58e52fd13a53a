import type { Usage } from '../agents/reply';
import type { StoryKey } from '../journal/events';
import type { Journal } from '../journal/journal';
import { newLog } from '../journal/logs';
import { runRefs } from '../journal/prune';
import { headBytes, plain } from '../text/plain';
import { describeFacts } from '../verdict/describe-facts';
import { countProblems, countWarnings } from '../verdict/problems';
import type { Verdict } from '../verdict/verdict';
import { summarize } from '../verify/checker';
import { resultsOf } from '../verify/choose-verifiers';
import type { Gathered } from '../verify/gather-facts';
import type { Task, Verification } from '../verify/task';

/** An iteration that has begun. */
export interface Begun {
  iteration: number;
  log: string;
  since: number;
  /** Where the tree is kept as the iteration leaves it. */
  ref: string;
}

const DETAILS_RECORDED = 20;

export const attemptRef = (journal: Journal, iteration: number): string =>
  `${runRefs(journal.id)}${iteration}`;

export function recordStart({ journal, workspace }: Verification, { key }: Task, iteration: number): Begun {
  const log = newLog(journal.dir, `${iteration}-agent`);
  journal.record({
    type: 'iteration-started',
    iteration,
    story: key.story,
    attempt: workspace.notes.attempts + 1,
    log,
  });
  return { iteration, log, since: Date.now(), ref: attemptRef(journal, iteration) };
}

export function recordVerdict(
  journal: Journal,
  story: StoryKey | undefined,
  { iteration, log, since, ref }: Begun,
  {
    verdict,
    facts,
    checks,
    findings,
    verifiers,
    message,
    usage,
    attempt,
  }: Gathered & { verdict: Verdict; message: string; usage: Usage; attempt: number },
): void {
  const counted = resultsOf(verifiers, checks);
  journal.record({
    type: 'iteration-ended',
    story,
    attempt: {
      run: journal.id,
      iteration,
      attempt,
      verdict: abridge(verdict),
      checks: checks.map((check) => summarize(check, facts.baseline)),
      ...(checks.length > 0 && { problems: countProblems(counted), warnings: countWarnings(counted) }),
      findings,
      ...(verdict.kind === 'accepted' && { facts: describeFacts(facts) }),
      message: headBytes(plain(message), 1500),
      usage,
      ms: Date.now() - since,
      log,
      ref,
    },
  });
}

/** The journal needs enough to show why. The whole of it is in the logs. */
export function abridge(verdict: Verdict): Verdict {
  if (verdict.kind === 'accepted') return verdict;
  const details = verdict.reason.details
    .slice(0, DETAILS_RECORDED)
    .map((detail) => headBytes(plain(detail), 1000));
  return { ...verdict, reason: { ...verdict.reason, details } };
}
