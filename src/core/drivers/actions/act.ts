import path from 'node:path';
import { loadConfig } from '../../config/load';
import { fromRoot, realPath } from '../../git/project';
import { requireCalm } from '../../git/require-state';
import { trustedPlan } from '../../journal/held-plan';
import { findProject } from '../../journal/locate';
import { liveOwners } from '../../journal/lock';
import { type Action, queueAction, queuedActions } from '../../journal/requests';
import { storyFor } from '../../plan/find-story';
import { requirePlan } from '../../plan/find/no-plan';
import { discard } from '../../journal/stored';
import { initialState, withTree } from '../../run/lifecycle';
import { openRun } from '../../run/run';
import { takeOverChat } from '../../run/suspended';
import { withSandbox } from '../../sandbox/sandbox';
import { chooseVerifiers } from '../../start/choose-verifiers';
import { inheritSandbox } from '../../start/inherit-sandbox';
import type { RunOptions, RunRequest } from '../../start/request';
import { StatusReader } from '../../status/read';
import { perform } from './perform';

export interface ActOptions extends Partial<RunOptions> {
  cwd: string;
  planFile?: string;
  settings?: unknown;
}

/** Approves, retries, skips or undoes a story. While a loop works on its plan, that loop does it between iterations. */
export async function act(options: ActOptions, action: Action): Promise<'done' | 'queued'> {
  const { cwd, settings, signal = new AbortController().signal, onEntry = () => undefined } = options;
  const project = findProject(cwd);
  const { plan, run } = new StatusReader(cwd, options.planFile).read();
  if (plan?.worktree !== undefined)
    return act({ ...options, cwd: plan.worktree, planFile: path.resolve(project.root, plan.path) }, action);
  const named =
    options.planFile === undefined
      ? plan && path.resolve(project.root, plan.path)
      : path.resolve(cwd, options.planFile);
  const planFile = realPath(named ?? requirePlan(project.root));

  if (
    run?.plan !== undefined &&
    run.plan === plan?.path &&
    // A chat has no process while its agent works.
    (run.active.length > 0 || liveOwners(project.treeStore).some((owner) => owner.run === run.id))
  ) {
    const { id } = storyFor(trustedPlan(project, planFile), action);
    const after = plan.stories.find((story) => story.id === id)?.attempts.at(-1)?.ref ?? '';
    queueAction(project.store, run.plan, { ...action, story: id, after });
    return 'queued';
  }
  return withTree(options, { signal, onEntry }, async (tree) => {
    await takeOverChat(tree);
    const trusted = trustedPlan(project, planFile);
    const { id } = storyFor(trusted, action);
    // What a loop that was cancelled never got to must not overturn this later.
    for (const queued of queuedActions(project.store, fromRoot(project.root, planFile)))
      if (queued.action.story === id) discard(queued.file);
    await requireCalm(project);
    const config = loadConfig(project.root, {}, settings);
    const { verifiers } = chooseVerifiers(project.root, config);
    const request: RunRequest = { cwd, goal: { kind: 'stories' }, flags: {} };
    const holder = tree.holderOf(project);
    const { journal } = holder;
    const state = initialState(journal, request, {
      project,
      config,
      plan: trusted,
      verifiers,
      maxIterations: 0,
    });
    const controller = new AbortController();
    signal.addEventListener('abort', () => controller.abort(signal.reason));
    const warn = (text: string): void => journal.warn(text);
    const sandbox = config.sandbox || (await inheritSandbox(project, warn));
    await withSandbox({ root: project.root, sandbox, warn }, async () =>
      perform(await openRun(project, { ...state, tolerated: [] }, holder, controller), action),
    );
    return 'done' as const;
  });
}
