import { realPath } from '../git/project';
import { endingAfter, setScene } from '../goals/repeat';
import { repeatTask } from '../goals/repeat-task';
import type { Goal, RunRequest } from '../goals/request';
import type { End } from '../loop/chat-hold';
import { catchUp, takeUp } from '../loop/take-up';
import type { Scene } from '../loop/task';
import { replaceFile } from '../process/files';
import { readClaim } from '../prompt/claim';
import { HOSTS } from './hosts';
import type { ChatLoop, Hooked } from './record';
import { beginLoop, sit, type Sitting, type Visit } from './sitting';
import { formatState } from './state-file';
import { handOver, takeBack } from './turn';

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
  visit: Visit,
  request: PromptRequest,
  { stateFile, hooked, iteration = 1 }: { stateFile: string; hooked: Hooked; iteration?: number },
): Promise<Progress> {
  const begun = await beginLoop(visit, request, HOSTS[hooked.host].title);
  const loop = { ...begun, stateFile: realPath(stateFile), hooked } as HookedLoop;
  const end = await sit(visit, loop, async (sitting) => {
    const options = { commit: request.commit, maxIterations: loop.maxIterations };
    const scene = await setScene(sitting.session, sitting.site, request.goal, options);
    const { aim, promise } = scene.task;
    hooked.promise = aim.kind === 'green' && aim.needsClaim ? promise : undefined;
    await goRound(sitting, loop, { ...scene, iteration });
    return undefined;
  });
  return { loop, end };
}

/** Judges the turn that ended with `message`, and opens the next unless the loop is over. */
export async function advance(visit: Visit, loop: HookedLoop, message: string): Promise<Progress> {
  const { request, hooked, maxIterations } = loop;
  const end = await sit(visit, loop, async (sitting) => {
    const { session, site, limits } = sitting;
    const options = { promise: hooked.promise, commit: request.commit, maxIterations };
    const task = repeatTask(session, request.goal, options);
    const claim = readClaim(message, task.promise, loop.attempt?.prompt ?? '');
    const judged = await takeBack(sitting, task, { claim, message });
    if (judged) {
      hooked.idle = judged.result.active ? 0 : hooked.idle + 1;
      const ending = endingAfter(judged.scene, judged.result, hooked.idle);
      if (ending) return ending;
    }
    const iteration = limits.next();
    await goRound(sitting, loop, { ...(judged?.scene ?? (await takeUp(session, site, task))), iteration });
    return undefined;
  });
  return { loop, end };
}

async function goRound(sitting: Sitting, loop: HookedLoop, scene: Scene): Promise<void> {
  const { run, maxIterations, hooked, request } = loop;
  const { iteration = 1 } = scene;
  replaceFile(
    loop.stateFile,
    formatState({ ...hooked, run, iteration, maxIterations, prompt: request.goal.prompt }),
  );
  await catchUp(scene);
  await handOver(sitting, scene);
}
