import type { Outcome } from '../journal/events';
import { Crew } from '../loop/crew';
import { Limits } from '../loop/limits';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { Backlog } from './backlog';
import { conduct, type RunOptions } from './conduct';
import { retireJobs } from './parallel/job';
import { runInParallel } from './parallel/schedule';
import { type Prepared, prepareRun } from './prepare';
import { runRepeated } from './repeat';
import type { Ending, RunRequest } from './request';
import { runStories } from './stories';
import { moveToWorktree } from './worktree';

/** Runs a loop to its end. What stops it from starting is thrown; what goes wrong later is in its last event. */
export async function runLoop(asked: RunRequest, options: RunOptions): Promise<Outcome> {
  const { request, facts } = asked.worktree ? await moveToWorktree(asked) : { request: asked, facts: {} };
  return conduct(request, options, {
    facts: { ...facts, commits: request.goal.kind === 'stories' || Boolean(request.commit) },
    prepare: prepareRun,
    pursue: (prepared, session, site) => pursue(request, prepared, session, site),
  });
}

async function pursue(
  { goal, commit }: RunRequest,
  prepared: Prepared,
  session: Session,
  site: Site,
): Promise<Ending> {
  const crew = new Crew(session, prepared.hands, goal.kind === 'prompt' && goal.keepConversation);
  const run = { session, crew, limits: new Limits(session, crew, prepared.maxIterations) };
  if (goal.kind !== 'stories') return runRepeated(run, site, goal, commit);

  await retireJobs(session, site);
  const backlog = new Backlog(session, site, goal.story);
  await backlog.open();
  const { jobs = 1 } = goal;
  return jobs > 1 ? runInParallel(run, site, backlog, jobs) : runStories(run, site, backlog);
}
