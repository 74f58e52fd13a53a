import type { Usage } from '../agents/reply';
import { abridge, attemptRef, type Begun, summarize } from '../journal/attempt';
import type { StoryKey } from '../journal/events';
import type { Journal } from '../journal/journal';
import { newLog } from '../journal/logs';
import { readAccount } from '../prompt/account';
import { headBytes, plain } from '../text/plain';
import { describeFacts } from '../verdict/describe-facts';
import { isIdle } from '../verdict/judge';
import { countProblems, countWarnings, resultsOf } from '../verdict/results/problems';
import type { Verdict } from '../verdict/verdict';
import type { Gathered } from '../verify/gather-facts';
import type { Task, Verification } from '../verify/task';

export function recordStart({ journal, workspace }: Verification, { key }: Task, iteration: number): Begun {
  const log = newLog(journal.dir, `${iteration}-agent`);
  journal.record({
    type: 'iteration-started',
    iteration,
    story: key.story,
    attempt: key.story ? journal.ledger.numberOf(key.story) : workspace.notes.attempts + 1,
    log,
  });
  return { iteration, log, since: Date.now(), ref: attemptRef(journal, iteration) };
}

export function recordVerdict(
  journal: Journal,
  story: StoryKey | undefined,
  { iteration, log, since, ref }: Begun,
  { verdict, facts, checks, findings, verifiers }: Gathered & { verdict: Verdict },
  { message, usage, attempt }: { message: string; usage: Usage; attempt: number },
): void {
  const counted = resultsOf(verifiers, checks);
  const isClaimedForNothing = verdict.kind === 'accepted' && verdict.evidence === 'claimed' && isIdle(facts);
  journal.record({
    type: 'iteration-ended',
    story,
    attempt: {
      run: journal.id,
      iteration,
      attempt: story ? journal.ledger.numberOf(story, ref) : attempt,
      verdict: abridge(verdict),
      checks: checks.map((check) => summarize(check, facts.baseline)),
      ...(checks.length > 0 && { problems: countProblems(counted), warnings: countWarnings(counted) }),
      findings: isClaimedForNothing ? [...findings, { kind: 'no-work' }] : findings,
      ...(verdict.kind === 'accepted' && { facts: describeFacts(facts) }),
      message: headBytes(plain(message), 1500),
      account: readAccount(message),
      usage,
      ms: Date.now() - since,
      log,
      ref,
    },
  });
}
