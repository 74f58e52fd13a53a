import { t } from '@vscode/l10n';
import { assess } from '../loop/assess';
import { feedbackOn } from '../loop/feedback';
import { iterate, type Iteration } from '../loop/iterate';
import type { Run } from '../loop/limits';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { catchUp, takeUp } from '../loop/take-up';
import type { Scene } from '../loop/task';
import { dropWork } from '../loop/work';
import { describeProblem } from '../verdict/describe';
import { openProblems } from '../verdict/problems';
import { type RepeatGoal, repeatTask } from './repeat-task';
import type { Ending } from './request';

const IDLE_IN_A_ROW = 3;

/** The fix and prompt loops. The work stays from one iteration to the next, better or worse, until it is accepted. */
export async function runRepeated(run: Run, site: Site, goal: RepeatGoal, commit?: boolean): Promise<Ending> {
  const { session, limits } = run;
  const start = await setScene(session, site, goal, { commit, maxIterations: limits.maxIterations });
  if (goal.kind === 'fix' && (await isGreenAlready(start))) {
    dropWork(site.project, goal.kind);
    return { outcome: 'complete', detail: t`The checks are green, so there is nothing to fix.` };
  }

  for (let idle = 0; ;) {
    const scene = { ...start, iteration: limits.next() };
    if (scene.iteration > 1) await catchUp(scene);
    const result = await iterate(run, scene);
    if (!result) continue;
    idle = result.active ? 0 : idle + 1;
    const ending = endingAfter(scene, result, idle);
    if (ending) return ending;
  }
}

/** How an iteration ends the loop, if it does. `idle` counts those in a row that have changed nothing. */
export function endingAfter({ site, task }: Scene, result: Iteration, idle: number): Ending | undefined {
  const { verdict } = result;
  if (verdict.kind === 'accepted') {
    dropWork(site.project, task.slot);
    return { outcome: 'complete', unverified: result.checks.length === 0 };
  }
  const { code, details } = verdict.reason;
  if (code === 'blocked')
    return { outcome: 'stuck', detail: [t`The agent is blocked.`, ...details].join('\n') };
  if (idle < IDLE_IN_A_ROW) return undefined;
  return { outcome: 'stuck', detail: t`Three iterations in a row changed nothing.` };
}

/** Takes up the loop's work. Where the checks cannot tell that it is done, a prompt needs a promise too. */
export async function setScene(
  session: Session,
  site: Site,
  goal: RepeatGoal,
  options: { commit?: boolean; maxIterations: number },
): Promise<Scene> {
  const scene = await takeUp(session, site, repeatTask(session, goal, options));
  const { work } = scene;
  const problems = openProblems(work.baseline, session.tolerated ?? []);
  if (problems.length > 0)
    work.feedback ??= feedbackOn(
      { code: 'still-red', details: problems.map(describeProblem) },
      work.baseline,
    );
  if (goal.kind === 'fix') return scene;
  const promise = goal.promise ?? (problems.length === 0 ? 'COMPLETE' : undefined);
  return { ...scene, task: repeatTask(session, goal, { ...options, promise }) };
}

/** Unfinished work, and verifiers that only run at the end, have to be looked at first. */
async function isGreenAlready(scene: Scene): Promise<boolean> {
  const { site, task, work } = scene;
  const untouched = (await site.changes(work.base, work.seen)).length === 0;
  if (untouched && work.baseline.some(({ state }) => state !== 'green')) return false;
  if (untouched && task.gate.length === 0) return true;
  const { verdict, checks } = await assess(scene, false);
  if (verdict.kind !== 'accepted') work.feedback = feedbackOn(verdict.reason, checks);
  await catchUp(scene);
  return verdict.kind === 'accepted';
}
