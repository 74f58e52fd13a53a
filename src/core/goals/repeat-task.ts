import { finalOnly } from '../config/verifier';
import { keyOf } from '../git/project';
import { commitWork } from '../loop/accept';
import type { Assessment } from '../loop/assess';
import type { Session } from '../loop/session';
import type { Scene, Task } from '../loop/task';
import { findUncommitted } from '../git/staging';
import { readHead } from '../git/head';
import { saveWork } from '../loop/work';
import { fixPrompt, repeatPrompt } from '../prompt/build';
import { oneLine } from '../text/plain';
import { broken } from '../verdict/worse';
import { isUnfinished } from '../verdict/verdict';
import type { Goal } from './request';

export type RepeatGoal = Exclude<Goal, { kind: 'stories' }>;

/** A prompt or fix loop's task. `promise` is the one that the agent has to give, if any. */
export function repeatTask(
  session: Session,
  goal: RepeatGoal,
  options: { promise?: string; commit?: boolean; maxIterations: number },
): Task {
  const { promise, commit, maxIterations } = options;
  const subject = goal.kind === 'fix' ? 'fix: make the checks pass' : `feat: ${oneLine(goal.prompt, 60)}`;
  return {
    slot: goal.kind,
    subject: goal.kind === 'fix' ? '' : keyOf(goal.prompt),
    aim: { kind: 'green', needsClaim: promise !== undefined },
    verify: [],
    gate: finalOnly(session.verifiers),
    promise: promise ?? 'COMPLETE',
    prompt: (setting, { iteration = 0 }) =>
      goal.kind === 'fix'
        ? fixPrompt({ ...setting, context: goal.context })
        : repeatPrompt({ ...setting, prompt: goal.prompt, promise, iteration, maxIterations }),
    settle: (scene, assessment) =>
      commit ? commitProgress(scene, assessment, subject) : Promise.resolve(assessment),
  };
}

/** Commits each iteration that made nothing worse than it was at the last commit. */
async function commitProgress(scene: Scene, assessment: Assessment, subject: string): Promise<Assessment> {
  const { site, work, iteration = 0 } = scene;
  const uncommitted = new Set((await findUncommitted(site.project)).files);
  if (!(await site.changes(work.base, work.seen)).some(({ path }) => uncommitted.has(path)))
    return assessment;

  const lastCommitted = work.committedChecks ?? work.baseline;
  const isSound = ({ verdict, checks }: Assessment): boolean =>
    verdict.kind === 'accepted' ||
    (isUnfinished(verdict.reason) &&
      broken(checks, { baseline: lastCommitted, changes: [], warnings: false }).length === 0);
  const settled = await commitWork(scene, assessment, (one) =>
    isSound(one) ? { subject, trailers: { 'Ralph-Iteration': String(iteration) } } : undefined,
  );
  if (settled.finish) {
    Object.assign(work, { head: await readHead(site.project), committedChecks: settled.checks });
    saveWork(site.project, work);
  }
  return settled;
}
