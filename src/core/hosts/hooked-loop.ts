import { HOSTS } from '../agents/chat/hosts';
import { formatState } from '../agents/chat/state-file';
import { endAfter, repeatTask, takeUpRepeated } from '../drivers/repeat';
import { realPath } from '../git/project';
import { forgetResponse } from '../journal/chat-response';
import { replaceFile } from '../process/files';
import { readClaim } from '../prompt/claim';
import type { Judged } from '../run/iteration';
import type { LockedTree } from '../run/lifecycle';
import type { Run } from '../run/run';
import type { End, Goal, RunRequest } from '../start/request';
import type { Task } from '../verify/task';
import { type ChatLoop, continueChat, handOver, type Hooked, startChat, takeBack } from './chat-run';

export type PromptRequest = RunRequest & { goal: Extract<Goal, { kind: 'prompt' }> };

/** A prompt loop whose iterations a stop hook ends and begins. */
export type HookedLoop = ChatLoop & { request: PromptRequest; hooked: Hooked; stateFile: string };

export const isHooked = (loop: ChatLoop | undefined): loop is HookedLoop => loop?.hooked !== undefined;

/** Where a loop stands when a hook or command is done with it. */
export interface Progress {
  loop: HookedLoop;
  end?: End;
}

/** Starts a loop, measures its baseline and opens a turn: the first, unless another plugin has begun it. */
export async function arm(
  tree: LockedTree,
  request: PromptRequest,
  { stateFile, hooked, iteration }: { stateFile: string; hooked: Hooked; iteration?: number },
): Promise<Progress> {
  const started = await startChat(tree, request, HOSTS[hooked.host].title);
  const loop = {
    ...started,
    iteration: (iteration ?? 1) - 1,
    stateFile: realPath(stateFile),
    hooked,
  } as HookedLoop;
  const end = await continueChat(tree, loop, async (run) => {
    const task = await takeUpRepeated(run, request.goal, request.commit);
    hooked.promise = task.aim.kind === 'green' && task.aim.needsClaim ? task.promise : undefined;
    // Another plugin may have gone past the cap already. Its turn is judged all the same.
    return goRound(run, loop, task, iteration ?? run.limits.next());
  });
  // Only a turn that another plugin has begun has a response already.
  if (iteration === undefined) forgetResponse(tree.project);
  return { loop, end };
}

/** Judges the turn that ended with `message`, and opens the next unless the loop is over. */
export async function advance(tree: LockedTree, loop: HookedLoop, message: string): Promise<Progress> {
  const { request, hooked } = loop;
  const end = await continueChat(tree, loop, async (run) => {
    const task = repeatTask(run, request.goal, { promise: hooked.promise, commit: request.commit });
    const claim = readClaim(message, task.promise, loop.attempt?.prompt ?? '');
    return goOnAfter(run, loop, task, await takeBack(run, loop, task, { claim, message }));
  });
  return { loop, end };
}

async function goOnAfter(run: Run, loop: HookedLoop, task: Task, judged?: Judged): Promise<End | undefined> {
  if (judged) loop.hooked.idle = judged.progressed ? 0 : loop.hooked.idle + 1;
  return (
    (judged && (await endAfter(run, judged, loop.hooked.idle))) ?? goRound(run, loop, task, run.limits.next())
  );
}

async function goRound(run: Run, loop: HookedLoop, task: Task, iteration: number): Promise<End | undefined> {
  const { maxIterations, hooked, request } = loop;
  replaceFile(
    loop.stateFile,
    formatState({ ...hooked, run: loop.run, iteration, maxIterations, prompt: request.goal.prompt }),
  );
  const judged = await handOver(run, loop, task, iteration);
  return judged && goOnAfter(run, loop, task, judged);
}
