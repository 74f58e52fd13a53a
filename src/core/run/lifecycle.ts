import { loadConfig } from '../config/load';
import { type Project, projectAt } from '../git/project';
import type { Event, RunFacts } from '../journal/events';
import { Journal } from '../journal/journal';
import { findProject } from '../journal/locate';
import { Lock } from '../journal/lock';
import { pruneRuns } from '../journal/prune';
import { notify } from '../process/notify';
import { withSandbox } from '../sandbox/sandbox';
import { announce } from '../start/announce';
import type { Agents } from '../start/choose-agents';
import { inheritSandbox } from '../start/inherit-sandbox';
import type { Prepared } from '../start/prepare';
import type { End, RunOptions, RunRequest } from '../start/request';
import { outcomeName } from '../status/wording';
import { toFailure } from '../text/failure';
import { setUpOnce } from '../verify/run-setup';
import type { Holder } from '../workspace/checkout';
import { enterBranch } from '../workspace/enter-branch';
import { clearAfter, recoverSteps } from '../workspace/recover';
import { pendingStep } from '../workspace/steps';
import { withoutUnfinished } from '../workspace/work';
import { openRun, type Run, type RunState } from './run';
import { Stop, watchForStops } from './stop';
import { releaseChat, takeOverChat } from './suspended';

// The life of every run, whatever drives it: lock, recovery, branch, journal, limits, the work, the last event.

/** A working tree whose lock this process holds. */
export interface LockedTree extends RunOptions {
  project: Project;
  lock: Lock;
  /** For putting things in order outside a run, in the latest journal of `root`. */
  holderOf: (root: Project) => Holder;
  /** The warnings of the recovery, which the listener has heard. */
  recovered: Event[];
}

/** A run that has a journal, and can be driven. */
interface StartedRun {
  state: RunState;
  journal: Journal;
  /** Throws if one of them is not installed. */
  agents: () => Agents | undefined;
}

/** Holds the working tree for `use`, once whatever a dead run left has been put in order. */
export async function withTree<T>(
  { cwd, settings }: Pick<RunRequest, 'cwd' | 'settings'>,
  options: RunOptions,
  use: (tree: LockedTree) => Promise<T>,
): Promise<T> {
  const project = findProject(cwd);
  const lock = await Lock.acquire(project);
  const recovered: Event[] = [];
  const holderOf = (there: Project): Holder => ({
    journal: Journal.reopen(there, (entry) => {
      if (entry.type === 'notice' && entry.level === 'warning') recovered.push(entry);
      options.onEntry(entry);
    }),
    tag: lock.tag,
    signal: options.signal,
    // Read only when it is needed, by when the guard has put the configuration back.
    commitMessage: () => loadConfig(there.root, {}, settings).commitMessage,
  });
  try {
    const dead = lock.dead();
    for (const owner of dead) await clearAfter(project, owner);
    // Recovery may commit, and so run hooks.
    const isPending = pendingStep(project, 'turn') ?? pendingStep(project, 'commit');
    const warn = (text: string): void => holderOf(project).journal.warn(text);
    const sandbox = isPending ? await inheritSandbox(project, warn) : false;
    await withSandbox({ root: project.root, sandbox }, () => recoverSteps(project, holderOf));
    for (const owner of dead) lock.release(owner);
    return await use({ ...options, project, lock, holderOf, recovered: [...recovered] });
  } finally {
    lock.release();
  }
}

/** Checks the request, goes to its branch and opens its journal. What stops it from starting is thrown. */
export async function startRun(
  tree: LockedTree,
  request: RunRequest,
  prepare: (request: RunRequest) => Promise<Prepared>,
  facts: Partial<RunFacts>,
): Promise<StartedRun> {
  const { project, lock, onEntry } = tree;
  await takeOverChat(tree);
  let prepared = await prepare(request);
  // That branch has a plan and a configuration of its own.
  const { branch, config } = prepared;
  if (await withSandbox({ root: project.root, sandbox: config.sandbox }, () => enterBranch(project, branch)))
    prepared = await prepare({ ...request, flags: { ...request.flags, branch: 'current' } });
  const journal = Journal.create(project, onEntry);
  lock.announce(journal.id);
  const uncommitted = await withoutUnfinished(project, request.goal.kind, prepared.uncommitted);
  announce(journal, request.goal, { ...prepared, uncommitted }, facts);
  for (const event of tree.recovered) journal.repeat(event);
  return { state: initialState(journal, request, prepared), journal, agents: () => prepared.agents };
}

export function initialState(
  journal: Journal,
  request: RunRequest,
  prepared: Pick<Prepared, 'project' | 'config' | 'plan' | 'verifiers' | 'maxIterations'>,
): RunState {
  const { project, config, plan, verifiers, maxIterations } = prepared;
  const learnt = { verifiers, detecting: verifiers.length === 0, flaky: [], byProducts: [] };
  return {
    run: journal.id,
    root: project.root,
    request,
    config,
    planFile: plan?.file,
    maxIterations,
    startedAt: Date.now(),
    iteration: 0,
    ...learnt,
  };
}

/**
 * Has `drive` move the run on, and records its end, whatever the reason. A chat's driver gives no end where it leaves
 * the run to a later process.
 */
export async function withRun<Ending extends End | undefined>(
  tree: LockedTree,
  { state, journal, agents }: StartedRun,
  drive: (run: Run) => Promise<Ending>,
): Promise<Ending | End> {
  const { config } = state;
  const project = projectAt(tree.project, state.root);
  const controller = new AbortController();
  const holder = {
    journal,
    tag: tree.lock.tag,
    signal: controller.signal,
    commitMessage: () => config.commitMessage,
  };
  journal.publish(project);
  const unwatch = watchForStops(controller, tree.signal, journal.dir, state);
  const confined = <T>(work: () => Promise<T>): Promise<T> =>
    withSandbox({ root: project.root, sandbox: config.sandbox, warn: (text) => journal.warn(text) }, work);
  let end: Ending | End;
  try {
    end = await confined(async () => {
      if (state.request.fresh) await setUpOnce(config, holder, project);
      const [run] = await Promise.all([
        openRun(project, state, holder, controller, agents()),
        state.iteration === 0 && pruneRuns(project),
      ]);
      return drive(run);
    });
  } catch (error) {
    // Whatever cut the run short, the tree is left in order if that can be done at all. If not, the next run does it.
    await confined(() => recoverSteps(project, () => holder)).catch(() => undefined);
    end =
      error instanceof Stop
        ? { outcome: error.outcome, detail: error.detail }
        : { outcome: 'error', failure: toFailure(error) };
  }
  try {
    if (end) await recordEnd(tree, state, holder, end);
    return end;
  } finally {
    unwatch();
  }
}

async function recordEnd(tree: LockedTree, state: RunState, holder: Holder, end: End): Promise<void> {
  await releaseChat(tree, state);
  // Whoever cancelled is at the keyboard.
  if (end.outcome !== 'cancelled') {
    const message = [outcomeName(end.outcome), end.detail, end.failure?.message].filter(Boolean).join(': ');
    await notify({ ...holder, config: state.config }, state.root, end.outcome, message).catch(
      () => undefined,
    );
  }
  try {
    holder.journal.record({ type: 'run-ended', ...end });
  } catch (error) {
    // The listener has heard it. With no room for the last event, the run reads as interrupted.
    if (toFailure(error).code !== 'disk') throw error;
  }
}
