import { t } from '@vscode/l10n';
import { writeTestsFirst } from '../acceptance/write-tests';
import { isInRepository } from '../git/project';
import type { Outcome, RunFacts } from '../journal/events';
import { findStory } from '../plan/find-story';
import { iterate } from '../run/iteration';
import { startRun, withRun, withTree } from '../run/lifecycle';
import type { Run } from '../run/run';
import { prepareRun } from '../start/prepare';
import type { End, RunOptions, RunRequest } from '../start/request';
import { runInParallel } from './parallel/schedule';
import { runRepeated } from './repeat';
import { StoryQueue } from './story-queue';
import { storyTask } from './story-task';
import { moveToWorktree } from './worktree';

/** Runs a loop to its end. What stops it from starting is thrown; what goes wrong later is in its last event. */
export async function runLoop(
  asked: RunRequest,
  options: RunOptions,
  known: Partial<RunFacts> = {},
): Promise<Outcome> {
  const { request, facts } = asked.worktree ? await moveToWorktree(asked) : { request: asked, facts: known };
  const commits = request.goal.kind === 'stories' || Boolean(request.commit);
  return withTree(request, options, async (tree) => {
    const started = await startRun(tree, request, prepareRun, { ...facts, commits });
    return (await withRun(tree, started, (run) => drive(run, request))).outcome;
  });
}

async function drive(run: Run, { goal, commit }: RunRequest): Promise<End> {
  if (goal.kind !== 'stories') return runRepeated(run, goal, commit);
  const { own, project } = run.workspace;
  await run.workspace.retireJobs();
  const queue = new StoryQueue(run, goal.story && findStory(own.readPlan(), goal.story).id);
  await queue.open();
  const { jobs = 1 } = goal;
  const canShare =
    isInRepository(project, own.paths.plan ?? '') && own.readPlan().stories.some(({ alone }) => !alone);
  if (jobs > 1 && canShare) return runInParallel(run, queue, jobs);
  if (jobs > 1)
    run.journal.warn(
      t`The stories run one at a time: the plan has them in a row, or is outside the repository.`,
    );
  return runStories(run, queue);
}

/** One story at a time, until none is open and the final gate has had its say. */
async function runStories(run: Run, queue: StoryQueue): Promise<End> {
  for (;;) {
    const next = await queue.next();
    if ('outcome' in next) return next;
    const judged = await iterate(run, storyTask(run, next), run.limits.next(), writeTestsFirst);
    if (judged) await queue.after(run.workspace, next, judged);
  }
}
