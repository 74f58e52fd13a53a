import path from 'node:path';
import { loadConfig } from '../config/load';
import { type Project, realPath } from '../git/project';
import { Journal, type Listener } from '../journal/journal';
import { findProject } from '../journal/locate';
import { liveOwners, Lock } from '../journal/lock';
import { type Action, queueAction } from '../journal/requests';
import { trustedPlan } from '../journal/trust';
import { chooseVerifiers, requireCalm, requirePlanFile } from '../loop/preconditions';
import { recover } from '../loop/recover';
import type { Session } from '../loop/session';
import { ownFiles, Site } from '../loop/site';
import { StatusReader } from '../status/read';
import { perform, storyFor } from './perform';

export interface ActOptions {
  cwd: string;
  planFile?: string;
  settings?: unknown;
  signal?: AbortSignal;
  onEntry?: Listener;
}

/** Approves, retries, skips or undoes a story. While a loop works on its plan, that loop does it between iterations. */
export async function act(options: ActOptions, action: Action): Promise<'done' | 'queued'> {
  const project = findProject(options.cwd);
  const { plan, run } = new StatusReader(options.cwd, options.planFile).read();
  if (plan?.worktree !== undefined) return act({ ...options, cwd: plan.worktree }, action);
  const named =
    options.planFile === undefined
      ? plan && path.resolve(project.root, plan.path)
      : path.resolve(options.cwd, options.planFile);
  const planFile = realPath(named ?? requirePlanFile(project.root));

  if (
    run?.plan !== undefined &&
    run.plan === plan?.path &&
    // A chat has no process while its agent works.
    (run.active.length > 0 || liveOwners(project.treeStore).some((owner) => owner.run === run.id))
  ) {
    storyFor(trustedPlan(project, planFile), action);
    queueAction(project.store, run.plan, action);
    return 'queued';
  }
  const lock = await Lock.acquire(project);
  try {
    await recover(project, lock, options.onEntry, options.signal);
    storyFor(trustedPlan(project, planFile), action);
    await requireCalm(project);
    const site = await Site.open(project, ownFiles(project, planFile), lock.tag, options.signal);
    await perform(await sessionFor(project, options), site, action);
    return 'done';
  } finally {
    lock.release();
  }
}

async function sessionFor(project: Project, { settings, signal, onEntry }: ActOptions): Promise<Session> {
  const config = loadConfig(project.root, {}, settings);
  const { verifiers } = await chooseVerifiers(project.root, config);
  return {
    config,
    journal: Journal.reopen(project, onEntry),
    signal: signal ?? new AbortController().signal,
    verifiers,
    detecting: verifiers.length === 0,
    testEdits: 'explain',
    tolerated: [],
    flaky: new Set(),
  };
}
