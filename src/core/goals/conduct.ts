import { switchBranch } from '../git/branch';
import { readHead } from '../git/head';
import type { Project } from '../git/project';
import type { Outcome, RunFacts } from '../journal/events';
import { Journal, type Listener } from '../journal/journal';
import { findProject } from '../journal/locate';
import { Lock } from '../journal/lock';
import { pruneRuns } from '../journal/prune';
import type { End } from '../loop/chat-hold';
import { mendSteps, recover } from '../loop/recover';
import type { Session } from '../loop/session';
import { ownFiles, Site } from '../loop/site';
import { Stop } from '../loop/stop';
import { outcomeName } from '../status/wording';
import { toFailure } from '../text/failure';
import { announce } from './announce';
import { notify } from './notify';
import type { Ground } from './prepare';
import type { Ending, RunRequest } from './request';
import { setUp } from './set-up';
import { watchRun } from './watch';

export interface RunOptions {
  /** Aborting it cancels the run. */
  signal: AbortSignal;
  onEntry: Listener;
}

/** What one kind of run does, inside all that every run has. */
export interface Course<Ready> {
  prepare: (request: RunRequest) => Promise<Ready>;
  pursue: (ready: Ready, session: Session, site: Site) => Promise<Ending>;
  facts?: Partial<RunFacts>;
}

/**
 * The life of a run: lock, recovery, branch, journal, the work, the last event. What stops it from starting is
 * thrown; what goes wrong later is in its last event.
 */
export async function conduct<Ready extends Ground & { agent: { name: string } }>(
  request: RunRequest,
  options: RunOptions,
  { prepare, pursue, facts }: Course<Ready>,
): Promise<Outcome> {
  const project = findProject(request.cwd);
  const lock = await Lock.acquire(project);
  let watch: ReturnType<typeof watchRun> | undefined;
  try {
    await recover(project, lock, options.onEntry, options.signal);
    const ready = await prepareOnBranch(request, prepare);
    const journal = Journal.create(project, options.onEntry);
    lock.announce(journal.id);
    announce(journal, request.goal, ready, facts);
    journal.publish(project);

    watch = watchRun(journal.dir, options.signal, ready.config.maxHours);
    const session = sessionFor(request, ready, journal, watch.signal);
    let end: End;
    try {
      if (request.fresh) await setUp(session, project, lock.tag);
      const [site] = await Promise.all([
        Site.open(project, ownFiles(project, ready.plan?.file), lock.tag, session.signal),
        pruneRuns(project),
      ]);
      end = await pursue(ready, session, site);
    } catch (error) {
      end = await endAfter(error, project, lock.tag, journal, session.signal);
    }
    await close(session, project, lock.tag, end);
    return end.outcome;
  } finally {
    watch?.end();
    lock.release();
  }
}

/** Whatever cut the run short, the tree is left in order if that can be done at all. If not, the next run does it. */
export async function endAfter(
  error: unknown,
  project: Project,
  tag: string,
  journal: Journal,
  signal?: AbortSignal,
): Promise<End> {
  await mendSteps(project, tag, () => journal, signal).catch(() => undefined);
  return error instanceof Stop
    ? { outcome: error.outcome, detail: error.detail }
    : { outcome: 'error', failure: toFailure(error) };
}

export async function prepareOnBranch<Ready extends Ground>(
  request: RunRequest,
  prepare: Course<Ready>['prepare'],
): Promise<Ready> {
  const ready = await prepare(request);
  const { project, branch } = ready;
  const before = await readHead(project);
  if (branch === undefined || branch === before.branch) return ready;
  await switchBranch(project, branch);
  if ((await readHead(project)).commit === before.commit) return ready;
  // That branch has a plan and a configuration of its own.
  return prepare({ ...request, flags: { ...request.flags, branch: 'current' } });
}

export function sessionFor(
  { goal }: RunRequest,
  { config, verifiers }: Pick<Ground, 'config' | 'verifiers'>,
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

export async function close(session: Session, { root }: Project, tag: string, end: End): Promise<void> {
  // Whoever cancelled is at the keyboard.
  if (end.outcome !== 'cancelled') {
    const message = [outcomeName(end.outcome), end.detail, end.failure?.message].filter(Boolean).join(': ');
    await notify(session, { root, tag }, end.outcome, message).catch(() => undefined);
  }
  try {
    session.journal.record({ type: 'run-ended', ...end });
  } catch (error) {
    // The listener has heard it. With no room for the last event, the run reads as interrupted.
    if (toFailure(error).code !== 'disk') throw error;
  }
}
