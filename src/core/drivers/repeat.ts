import path from 'node:path';
import { t } from '@vscode/l10n';
import { finalOnly } from '../config/verifier';
import { keyOf } from '../git/project';
import { fixPrompt, repeatPrompt } from '../prompt/build';
import { iterate, type Judged } from '../run/iteration';
import type { Run } from '../run/run';
import type { End, Goal } from '../start/request';
import { oneLine } from '../text/plain';
import { describeProblem } from '../verdict/describe';
import { feedbackOn } from '../verdict/feedback';
import { judge } from '../verdict/judge';
import { openProblems } from '../verdict/results/problems';
import { broken } from '../verdict/results/worse';
import { isUnfinished } from '../verdict/verdict';
import { takeUp } from '../verify/baseline';
import { gatherFacts } from '../verify/gather-facts';
import type { Task } from '../verify/task';

// The fix and prompt loops. The work stays from one iteration to the next, better or worse, until it is accepted.

export type RepeatGoal = Exclude<Goal, { kind: 'stories' }>;

const IDLE_IN_A_ROW = 3;

export async function runRepeated(run: Run, goal: RepeatGoal, commit?: boolean): Promise<End> {
  const task = await takeUpRepeated(run, goal, commit);
  if (goal.kind === 'fix' && (await isGreenAlready(run, task, commit))) {
    await run.workspace.forget();
    return { outcome: 'complete', detail: t`The checks are green, so there is nothing to fix.` };
  }
  for (let idle = 0; ;) {
    const judged = await iterate(run, task, run.limits.next());
    if (!judged) continue;
    idle = judged.progressed ? 0 : idle + 1;
    const end = await endAfter(run, judged, idle);
    if (end) return end;
  }
}

/** How an iteration ends the loop, if it does. `idle` counts those in a row that have changed nothing. */
export async function endAfter(
  { workspace }: Run,
  { verdict, checks }: Judged,
  idle: number,
): Promise<End | undefined> {
  if (verdict.kind === 'accepted') {
    await workspace.forget();
    return { outcome: 'complete', unverified: checks.length === 0 };
  }
  const { code, details } = verdict.reason;
  if (code === 'blocked')
    return { outcome: 'stuck', detail: [t`The agent is blocked.`, ...details].join('\n') };
  return idle < IDLE_IN_A_ROW
    ? undefined
    : { outcome: 'stuck', detail: t`Three iterations in a row changed nothing.` };
}

/** Takes up the loop's work. Where the checks cannot tell that it is done, a prompt needs a promise too. */
export async function takeUpRepeated(run: Run, goal: RepeatGoal, commit?: boolean): Promise<Task> {
  const { workspace, checker } = run;
  await takeUp(run, repeatTask(run, goal, { commit }));
  const { baseline, feedback } = workspace.notes;
  const problems = openProblems(baseline, checker.tolerated);
  // What an earlier run was told is stale once its work is gone.
  if (problems.length > 0 && (!feedback || (await workspace.candidate()).changes.length === 0))
    await workspace.note({
      feedback: feedbackOn({ code: 'still-red', details: problems.map(describeProblem) }, baseline),
    });
  const promise =
    goal.kind === 'fix' ? undefined : (goal.promise ?? (problems.length === 0 ? 'COMPLETE' : undefined));
  return repeatTask(run, goal, { commit, promise });
}

/** `promise` is the one that the agent has to give, if any. */
export function repeatTask(
  { workspace, checker, limits: { maxIterations } }: Run,
  goal: RepeatGoal,
  { promise, commit }: { promise?: string; commit?: boolean },
): Task {
  const isFix = goal.kind === 'fix';
  const title = isFix ? 'make the checks pass' : oneLine(goal.prompt, 60);
  /** Each iteration is committed that has made nothing worse than it was at the last commit. */
  const commitFor: Task['commitFor'] = (verdict, { checks, gate = [] }, ref) => {
    const { baseline, committedChecks = baseline } = workspace.notes;
    const isSound =
      verdict.kind === 'accepted' ||
      (isUnfinished(verdict.reason) &&
        broken([...checks, ...gate], { baseline: committedChecks, changes: [], warnings: false }).length ===
          0);
    const subject = { standard: `${isFix ? 'fix' : 'feat'}: ${title}`, id: goal.kind, title };
    return isSound ? { subject, trailers: { 'Ralph-Iteration': path.posix.basename(ref) } } : undefined;
  };
  return {
    key: { slot: goal.kind, subject: isFix ? '' : keyOf(goal.prompt) },
    aim: { kind: 'green', needsClaim: promise !== undefined, isFix },
    words: isFix ? goal.context : goal.prompt,
    verify: [],
    gate: finalOnly(checker.verifiers),
    promise: promise ?? 'COMPLETE',
    prompt: (setting, iteration) =>
      isFix
        ? fixPrompt({ ...setting, context: goal.context })
        : repeatPrompt({ ...setting, prompt: goal.prompt, promise, iteration, maxIterations }),
    commitFor: commit ? commitFor : undefined,
  };
}

/** Unfinished work, and verifiers that only run at the end, have to be looked at first. */
async function isGreenAlready(run: Run, task: Task, commit?: boolean): Promise<boolean> {
  const { workspace } = run;
  const candidate = await workspace.candidate();
  const untouched = candidate.changes.length === 0;
  if (
    workspace.notes.passed ||
    (untouched && workspace.notes.baseline.some(({ state }) => state !== 'green'))
  )
    return false;
  if (untouched && task.gate.length === 0) return true;
  const { facts, checks } = await gatherFacts(run, task, candidate, { promised: false });
  const verdict = judge(facts);
  if (verdict.kind !== 'accepted') await workspace.note({ feedback: feedbackOn(verdict.reason, checks) });
  // Green work that lacks its commit gets it in an iteration without the agent.
  else if (commit && (await workspace.hasUncommittedWork()))
    await workspace.note({ passed: { message: '' } });
  else return true;
  return false;
}
