import type { Config } from '../config/config';
import type { Project } from '../git/project';
import { ownPaths } from '../plan/own-paths';
import type { Agents } from '../start/choose-agents';
import type { RunRequest } from '../start/request';
import { Checker, type CheckMemory } from '../verify/checker';
import { setUpAfter } from '../verify/run-setup';
import type { Verification } from '../verify/task';
import type { Holder } from '../workspace/checkout';
import { type OpenTurn, type TreeMemory, Workspace } from '../workspace/workspace';
import { AgentPool } from './agent-pool';
import { Limits } from './limits';

/** What a run was started with, and has learnt since. It is plain JSON: a chat loop keeps it between its processes. */
export interface RunState extends CheckMemory, TreeMemory {
  run: string;
  root: string;
  request: RunRequest;
  /** As it was read at the start. */
  config: Config;
  planFile?: string;
  maxIterations: number;
  startedAt: number;
  iteration: number;
  /** The file that keeps a chat's stop hook armed. */
  stateFile?: string;
  /** The turn in which a chat's agent is. It is kept apart from the steps, which mean a crash. */
  turn?: OpenTurn;
}

/** One run in one working tree: all that a driver works with. */
export interface Run extends Verification {
  /** Its reason is what ends the run. */
  readonly signal: AbortSignal;
  readonly tag: string;
  readonly agents: AgentPool;
  readonly limits: Limits;
  /** Ends all of the run's work, in every job. */
  stop(reason: unknown): void;
}

export async function openRun(
  project: Project,
  state: RunState,
  { journal, tag }: Holder,
  controller: AbortController,
  agents?: Agents,
): Promise<Run> {
  const { request, verifiers, detecting, tolerated, flaky } = state;
  const { signal } = controller;
  // The failures at the start are exactly a fix loop's business.
  const config: Config =
    request.goal.kind === 'fix'
      ? { ...state.config, baseline: 'improve', testEdits: state.config.testEdits ?? 'forbid' }
      : state.config;
  const holder = { journal, tag, signal, commitMessage: () => config.commitMessage };
  const afterRewrite: Holder['afterRewrite'] = (there, files) => setUpAfter(files, config, holder, there);
  const workspace = await Workspace.open(
    project,
    ownPaths(project, state.planFile),
    { ...holder, afterRewrite },
    state,
    state.turn,
  );
  const pool = new AgentPool(
    config,
    holder,
    agents,
    request.goal.kind === 'prompt' && request.goal.keepConversation,
  );
  return {
    config,
    journal,
    signal,
    tag,
    workspace,
    checker: new Checker({ verifiers, detecting, tolerated, flaky }, workspace, holder),
    agents: pool,
    limits: new Limits(config, holder, pool, state.maxIterations, state.iteration),
    stop: (reason) => controller.abort(reason),
  };
}
