import { switchBranch } from '../git/branch';
import { readHead } from '../git/head';
import type { Event, Outcome, RunFacts } from '../journal/events';
import { Journal, type Listener } from '../journal/journal';
import { findProject } from '../journal/locate';
import { Lock } from '../journal/lock';
import { pruneRuns } from '../journal/prune';
import { Crew } from '../loop/crew';
import { Limits } from '../loop/limits';
import { mendSteps, recover } from '../loop/recover';
import type { Session } from '../loop/session';
import { ownFiles, Site } from '../loop/site';
import { Stop } from '../loop/stop';
import { outcomeName } from '../status/wording';
import { toFailure } from '../text/failure';
import { announce } from './announce';
import { Backlog } from './backlog';
import { notify } from './notify';
import { type Prepared, prepareRun } from './prepare';
import { runRepeated } from './repeat';
import type { Ending, RunRequest } from './request';
import { runStories } from './stories';
import { watchRun } from './watch';

export interface RunOptions {
  /** Aborting it cancels the run. */
  signal: AbortSignal;
  onEntry: Listener;
}

type End = Omit<Extract<Event, { type: 'run-ended' }>, 'type'>;

/** Runs a loop to its end. What stops it from starting is thrown; what goes wrong later is in its last event. */
export async function runLoop(request: RunRequest, options: RunOptions): Promise<Outcome> {
  return runHere(request, options);
}

async function runHere(
  request: RunRequest,
  options: RunOptions,
  facts: Partial<RunFacts> = {},
): Promise<Outcome> {
  const project = findProject(request.cwd);
  const lock = await Lock.acquire(project);
  try {
    await recover(project, lock, options.onEntry);
    const prepared = await prepareOnBranch(request);
    const journal = Journal.create(project, options.onEntry);
    lock.announce(journal.id);
    announce(journal, request.goal, prepared, facts);
    journal.publish(project);

    const watch = watchRun(journal.dir, options.signal, prepared.config.maxHours);
    try {
      const session = sessionFor(request, prepared, journal, watch.signal);
      const end = await pursue(request, prepared, session, lock.tag).catch((error: unknown) =>
        endAfter(error, prepared, lock, options),
      );
      await close(session, { root: project.root, tag: lock.tag }, end);
      return end.outcome;
    } finally {
      watch.end();
    }
  } finally {
    lock.release();
  }
}

async function prepareOnBranch(request: RunRequest): Promise<Prepared> {
  const prepared = await prepareRun(request);
  const { project, branch } = prepared;
  const before = await readHead(project);
  if (branch === undefined || branch === before.branch) return prepared;
  await switchBranch(project, branch);
  if ((await readHead(project)).commit === before.commit) return prepared;
  // That branch has a plan and a configuration of its own.
  return prepareRun({ ...request, flags: { ...request.flags, branch: 'current' } });
}

export function sessionFor(
  { goal }: RunRequest,
  { config, verifiers }: Prepared,
  journal: Journal,
  signal: AbortSignal,
): Session {
  const fixing = goal.kind === 'fix';
  return {
    // The failures at the start are exactly a fix loop's business.
    config: fixing ? { ...config, baseline: 'improve' } : config,
    journal,
    signal,
    verifiers,
    detecting: verifiers.length === 0,
    testEdits: config.testEdits ?? (fixing ? 'forbid' : 'explain'),
    flaky: new Set(),
  };
}

async function pursue(
  { goal, commit }: RunRequest,
  prepared: Prepared,
  session: Session,
  tag: string,
): Promise<Ending> {
  const { project, plan, hands, maxIterations } = prepared;
  const crew = new Crew(session, hands, goal.kind === 'prompt' && goal.keepConversation);
  const run = { session, crew, limits: new Limits(session, crew, maxIterations) };
  const [site] = await Promise.all([
    Site.open(project, ownFiles(project, plan?.file), tag),
    pruneRuns(project),
  ]);
  if (goal.kind !== 'stories') return runRepeated(run, site, goal, commit);
  const backlog = new Backlog(session, site, goal.story);
  await backlog.open();
  return runStories(run, site, backlog);
}

/** Whatever cut the run short, the tree is left in order if that can be done at all; if not, the next run does it. */
async function endAfter(
  error: unknown,
  { project }: Prepared,
  lock: Lock,
  { onEntry }: RunOptions,
): Promise<End> {
  await mendSteps(project, lock.tag, onEntry).catch(() => undefined);
  return error instanceof Stop
    ? { outcome: error.outcome, detail: error.detail }
    : { outcome: 'error', failure: toFailure(error) };
}

async function close(session: Session, where: { root: string; tag: string }, end: End): Promise<void> {
  // Whoever cancelled is at the keyboard.
  if (end.outcome !== 'cancelled') {
    const message = [outcomeName(end.outcome), end.detail, end.failure?.message].filter(Boolean).join(': ');
    await notify(session, where, end.outcome, message).catch(() => undefined);
  }
  try {
    session.journal.record({ type: 'run-ended', ...end });
  } catch (error) {
    // The listener has heard it. With no room for the last event, the run reads as interrupted.
    if (toFailure(error).code !== 'disk') throw error;
  }
}
