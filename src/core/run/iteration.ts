import { t } from '@vscode/l10n';
import type { Usage } from '../agents/reply';
import { addUsage } from '../agents/usage';
import type { CheckResult } from '../checks/result';
import { everyTime } from '../config/verifier';
import { resolveCommit } from '../git/history';
import { pathsOf } from '../git/tree';
import type { Begun } from '../journal/attempt';
import { readAccount } from '../prompt/account';
import { type Claim, readClaim, withoutEcho } from '../prompt/claim';
import { headBytes } from '../text/plain';
import { type TestsOutcome, testsOutcomeOf } from '../verdict/authored-tests';
import { feedbackOn } from '../verdict/feedback';
import { judge } from '../verdict/judge';
import { resultsOf } from '../verdict/results/problems';
import type { Verdict } from '../verdict/verdict';
import { completeBaseline, takeUp } from '../verify/baseline';
import { type Gathered, gatherFacts } from '../verify/gather-facts';
import { askReviewer } from '../verify/reviewer';
import { promptFor, type Task } from '../verify/task';
import type { Candidate } from '../workspace/candidate';
import type { WorkNotes } from '../workspace/work';
import type { Reply } from './agent-pool';
import { askAgent } from './ask-agent';
import { recordStart, recordVerdict } from './attempt';
import { commitIfDue } from './commit-if-due';
import { remember } from './remember';
import type { Run } from './run';

// begin:   take up -> prompt
//          the agent's turn, here or in a chat; or work that comes out of a ref
// submit:  facts -> verdict -> commit, or feedback

/** Work, and what was said of it. */
export interface Submission {
  candidate: Candidate;
  claim: Claim;
  message: string;
  usage: Usage;
  /** Unset where the user submits it. */
  attempt?: Begun;
  /** Whether it has been through the reviewer before. */
  isReviewed?: boolean;
  /** What another tree has found of the tests that were written first. */
  tests?: TestsOutcome;
}

export interface Judged {
  verdict: Verdict;
  checks: CheckResult[];
  /** What the next attempt goes on from. */
  notes: Pick<WorkNotes, 'attempts' | 'feedback' | 'explanation' | 'explainedFiles'>;
  /** Whether the agent changed anything in this iteration that was not put back. */
  progressed: boolean;
}

/** Takes accepted work to another tree, and submits it there. Undefined if it is no longer wanted. */
export type Forward = (submission: Submission & { attempt: Begun }) => Promise<Judged | undefined>;

/** What is done in an iteration before the agent's turn. Gives what that has cost. */
export type Preparation = (run: Run, task: Task, attempt: Begun) => Promise<Usage>;

/** One whole iteration with an agent CLI. Undefined if the agent failed having changed nothing, which spends no attempt. */
export async function iterate(
  run: Run,
  task: Task,
  iteration: number,
  prepare?: Preparation,
  forward?: Forward,
): Promise<Judged | undefined> {
  const { attempt, prompt, passed, spent } = await begin(run, task, iteration, prepare);
  if (passed) return submit(run, task, passed, forward);
  const { reply, candidate } = await askAgent(run, task, { role: 'work', prompt, attempt });
  if (cameToNothing(reply, candidate)) {
    run.journal.record({ type: 'iteration-failed', iteration, detail: headBytes(reply.detail, 2000) });
    await run.limits.failed(reply);
    return undefined;
  }
  const [message, usage] = [withoutEcho(reply.message, prompt), addUsage(spent, reply.usage)];
  const claim = readClaim(reply.message, task.promise, prompt);
  if (reply.outcome.kind !== 'finished') claim.brokeOff = true;
  const judged = await submit(run, task, { candidate, claim, message, usage, attempt }, forward);
  run.limits.judged(reply, judged.verdict.kind === 'accepted');
  return judged;
}

/** The first half. Work that has `passed` before, and only lacks its commit, needs no turn and can be submitted at once. */
export async function begin(
  run: Run,
  task: Task,
  iteration: number,
  prepare?: Preparation,
): Promise<{ attempt: Begun; prompt: string; spent: Usage; passed?: Submission }> {
  const { workspace } = run;
  await takeUp(run, task);
  await bringBack(run, task);
  const attempt = recordStart(run, task, iteration);
  const spent = (await prepare?.(run, task, attempt)) ?? {};
  const { passed } = workspace.notes;
  const prompt = promptFor(run, task, iteration);
  if (!passed) return { attempt, prompt, spent };
  run.journal.inform(t`This work has passed before, so the agent is not called.`);
  const claim = { promised: true, testsChanged: passed.explanation, testsFirst: passed.testsFirst };
  const said = { claim, message: passed.message, usage: {}, attempt, isReviewed: true };
  return { attempt, prompt, spent, passed: { ...said, candidate: await workspace.candidate() } };
}

/** The second half, wherever the work has come from. */
export async function submit(
  outer: Run,
  task: Task,
  submission: Submission,
  forward?: Forward,
): Promise<Judged> {
  const { candidate, claim, message, attempt, isReviewed } = submission;
  const run = { ...outer, checker: outer.checker.at(attempt?.iteration) };
  const { journal, workspace, checker, agents } = run;
  const ref = attempt?.ref ?? journal.newRef('approved');
  if (claim.testsChanged !== undefined)
    await workspace.note({ explanation: claim.testsChanged, explainedFiles: pathsOf(candidate.changes) });
  const { explanation, explainedFiles } = workspace.notes;
  const passed = { message: readAccount(message), explanation, testsFirst: claim.testsFirst };

  let { usage } = submission;
  const ask = async (prompt: string, begun: Begun): Promise<Reply> => {
    const { reply } = await askAgent(run, task, { role: 'review', prompt, attempt: begun });
    usage = addUsage(usage, reply.usage);
    return reply;
  };
  const review =
    agents.hasReviewer && attempt && !isReviewed ? [askReviewer((prompt) => ask(prompt, attempt))] : [];
  let gathered = await gatherFacts(run, task, candidate, claim, review);
  // After a conflict there is no work here, and the ref holds the one that did not fit.
  const keepWork = async (): Promise<void> =>
    candidate.obstacle?.code === 'conflict' ? undefined : workspace.keep(ref);
  await keepWork();
  remember(run, task, judge(gathered.facts), { lessons: claim.lessons, notes: candidate.notes });

  if (forward && attempt && judge(gathered.facts).kind === 'accepted') {
    await workspace.note({ passed });
    const landed = await forward({
      ...submission,
      claim: { ...claim, promised: gathered.facts.claimed, testsChanged: explanation },
      usage,
      attempt,
      tests: testsOutcomeOf(gathered.facts),
    });
    if (landed) return landed;
    gathered = { ...gathered, facts: { ...gathered.facts, obstacle: { code: 'conflict', details: [] } } };
  }
  const recheck = async (): Promise<Gathered> => {
    await completeBaseline(run, task);
    return gatherFacts(run, task, await workspace.candidate(candidate), claim);
  };
  const { commit, ...settled } = await commitIfDue(
    run,
    task,
    { ref, account: passed.message },
    gathered,
    recheck,
    attempt && passed,
  );
  await keepWork();

  const verdict = judge(settled.facts);
  const { checks, verifiers } = settled;
  const reruns = [...(settled.facts.originals ?? []), ...(settled.facts.gate ?? [])];
  const feedback =
    verdict.kind === 'accepted' ? undefined : feedbackOn(verdict.reason, checks, settled.findings, reruns);
  const notes = { attempts: workspace.notes.attempts + 1, feedback, explanation, explainedFiles };
  if (attempt && feedback)
    await workspace.note({ ...notes, passed: undefined, ...(commit && { committedChecks: checks }) });
  const said = { message, usage, attempt: notes.attempts };
  if (attempt) recordVerdict(journal, task.key.story, attempt, { ...settled, verdict }, said);
  if (commit && task.story) checker.learn({ verifiers });
  await commit?.confirm(resultsOf(everyTime(verifiers), checks));
  return { verdict, checks, notes, progressed: candidate.progressed };
}

/** An open story's work that was moved out of the way comes back when its turn comes, if it still fits. */
async function bringBack({ journal, workspace }: Run, { key }: Task): Promise<void> {
  const standing = key.story && journal.ledger.standing(key.story);
  if (standing?.state !== 'open' || standing.ref === undefined || workspace.notes.attempts > 0) return;
  if (
    (await workspace.candidate()).changes.length > 0 ||
    !(await resolveCommit(workspace.project, standing.ref))
  )
    return;
  const { obstacle } = await workspace.bringIn(standing.ref);
  if (obstacle) journal.warn(t`The earlier work on this story no longer fits, and stays in ${standing.ref}`);
  else await workspace.note({ passed: standing.passed, tests: standing.tests });
}

/** Throws where the agent was refused what it needs. */
function cameToNothing(reply: Reply, { acted, ticked, changes }: Candidate): boolean {
  if (acted || ticked) return false;
  if (reply.denied.length > 0 && changes.length === 0) throw reply.failure();
  // A CLI that ends without a word or an action has failed, whatever its exit code.
  const empty = typeof reply.agent.choice === 'string' && !reply.acted && !reply.message.trim();
  return reply.outcome.kind !== 'finished' || empty;
}
