import { t } from '@vscode/l10n';
import type { HostName } from '../agents/chat/hosts';
import { excludeState } from '../agents/chat/state-file';
import type { Config } from '../config/config';
import type { QueueMemory } from '../drivers/story-queue';
import { fromRoot, type Project, projectAt } from '../git/project';
import { attemptRef, type Begun } from '../journal/attempt';
import { Journal } from '../journal/journal';
import { replaceFile } from '../process/files';
import { maskSecrets } from '../process/secrets';
import type { Claim } from '../prompt/claim';
import { accessFor } from '../run/ask-agent';
import { begin, type Judged, submit } from '../run/iteration';
import { type LockedTree, startRun, withRun } from '../run/lifecycle';
import type { Run, RunState } from '../run/run';
import { loadSuspended, saveSuspended } from '../run/suspended';
import { chatHasNoSandbox } from '../sandbox/mechanism';
import { type Agents, resolveAgents } from '../start/choose-agents';
import { type Prepared, prepareWithoutAgent } from '../start/prepare';
import type { End, RunRequest } from '../start/request';
import type { Task } from '../verify/task';

// A run in a chat: one process begins an iteration and hands the tree to the agent, and a later one submits it.

/** What only a loop under a stop hook has to remember. */
export interface Hooked {
  host: HostName;
  /** Unset until a conversation has taken the loop. */
  conversation?: string;
  /** The promise that the agent has to give, if any. */
  promise?: string;
  /** How many iterations in a row have changed nothing. */
  idle: number;
  lastStop?: string;
  /** How long the host's transcript was when the turn began. Unset if no hook saw it begin. */
  transcriptOffset?: number;
}

/** All that a runner would keep in memory. A chat loop's processes pass it on, out of the agent's way in git's folder. */
export interface ChatLoop extends RunState {
  /** The iteration that `turn` belongs to. */
  attempt?: Pick<Begun, 'log' | 'since'> & { prompt: string };
  hooked?: Hooked;
  backlog?: QueueMemory;
}

export const loadLoop = (project: Project): ChatLoop | undefined => loadSuspended(project);

/** Opens a run in the journal. What stops it from starting is thrown. */
export async function startChat(tree: LockedTree, request: RunRequest, chat: string): Promise<ChatLoop> {
  excludeState(tree.project);
  const prepare = async (asked: RunRequest): Promise<Prepared> => {
    const prepared = await prepareWithoutAgent(asked);
    if (prepared.config.sandbox) throw chatHasNoSandbox();
    // A missing reviewer stops the loop now, and not after the first story's work.
    return { ...prepared, agents: reviewerFor(asked, prepared.config, prepared.project.root) };
  };
  const { state, journal } = await startRun(tree, request, prepare, {
    agent: chat,
    chat,
    model: undefined,
    maxCost: undefined,
    maxTokens: undefined,
  });
  if (state.config.maxCost !== undefined)
    journal.warn(t`A chat reports no cost, so "maxCost" cannot stop this loop.`);
  if (state.config.maxTokens !== undefined)
    journal.warn(t`A chat reports no tokens, so "maxTokens" cannot stop this loop.`);
  if (state.config.testsFirst && request.goal.kind === 'stories')
    journal.warn(t`A chat has only one agent, so "testsFirst" does not apply to this loop.`);
  saveSuspended(tree.project, state);
  journal.publish(tree.project);
  return state;
}

/** Takes the loop up, and has `step` move it on. Gives its end if it has ended, for whatever reason. */
export function continueChat(
  tree: LockedTree,
  loop: ChatLoop,
  step: (run: Run) => Promise<End | undefined>,
): Promise<End | undefined> {
  const journal = Journal.reopen(projectAt(tree.project, loop.root), tree.onEntry);
  tree.lock.announce(journal.id);
  // Where somebody has committed the state file, rewriting it must not cost a new baseline.
  if (loop.stateFile !== undefined) loop.byProducts.push(fromRoot(loop.root, loop.stateFile));
  return withRun(
    tree,
    { state: loop, journal, agents: () => reviewerFor(loop.request, loop.config, loop.root) },
    async (run) => {
      const end = await step(run);
      if (!end) remember(run, loop);
      return end;
    },
  );
}

/** A chat brings its own agent, so only a story's reviewer has to be found. */
const reviewerFor = ({ goal }: RunRequest, config: Config, root: string): Agents | undefined =>
  goal.kind === 'stories' && config.reviewer
    ? resolveAgents({ ...config, maxCost: undefined }, root)
    : undefined;

function remember({ workspace, checker }: Run, loop: ChatLoop): void {
  saveSuspended(workspace.project, Object.assign(loop, checker.memory, workspace.memory));
}

/** Begins an iteration, and leaves its turn open. Work that needs no turn is judged at once. */
export async function handOver(
  run: Run,
  loop: ChatLoop,
  task: Task,
  iteration: number,
): Promise<Judged | undefined> {
  const { config, workspace } = run;
  loop.iteration = iteration;
  const { attempt, prompt, passed } = await begin(run, task, iteration);
  if (passed) return submit(run, task, passed);
  loop.attempt = { log: attempt.log, since: attempt.since, prompt };
  loop.turn = await workspace.beginTurn(accessFor(config, task, 'work'));
  remember(run, loop);
  workspace.suspendTurn();
  return undefined;
}

/** Ends the open turn, and submits its work. Undefined if none is open, as after the host has killed a hook half-way. */
export async function takeBack(
  run: Run,
  loop: ChatLoop,
  task: Task,
  said: { claim: Claim; message: string },
): Promise<Judged | undefined> {
  const { journal, workspace } = run;
  const { turn, iteration } = loop;
  if (!turn || !loop.attempt || !(await workspace.resumeTurn(turn))) return undefined;
  const attempt = { ...loop.attempt, iteration, ref: attemptRef(journal, iteration) };
  replaceFile(attempt.log, `${maskSecrets(said.message)}\n`);
  loop.turn = undefined;
  remember(run, loop);
  const candidate = await workspace.endTurn(turn);
  await workspace.keep(attempt.ref);
  return submit(run, task, { ...said, candidate, usage: {}, attempt });
}
