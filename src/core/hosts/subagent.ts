import path from 'node:path';
import { t } from '@vscode/l10n';
import { StoryQueue } from '../drivers/story-queue';
import { storyTask } from '../drivers/story-task';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import type { Entry } from '../journal/events';
import { findProject, runsFolder } from '../journal/locate';
import { JournalReader } from '../journal/read';
import type { Story } from '../plan/plan';
import { withTree } from '../run/lifecycle';
import type { Run } from '../run/run';
import { statusOfRun } from '../run/suspended';
import type { End, RunOptions, RunRequest } from '../start/request';
import { isLive } from '../status/runs';
import { type ChatLoop, continueChat, handOver, loadLoop, startChat, takeBack } from './chat-run';

// The story loop with a subagent in place of an agent CLI. It calls `next`, works, and calls `judge`.

export type Step =
  /** The subagent is to work on `prompt`, and then to call `judge`. */
  | { kind: 'work'; prompt: string }
  /** Its story is done or set aside. The next is for another call, with a fresh context. */
  | { kind: 'settled'; accepted: boolean }
  | { kind: 'ended'; end: End };

/** The story loop that `next` goes on with. A stalled one is taken over like any other. */
function liveLoop(project: Project): ChatLoop | undefined {
  const loop = loadLoop(project);
  const run = loop && statusOfRun(project, loop);
  return run?.kind === 'stories' && run.root === project.root && isLive(run) ? loop : undefined;
}

/** What earlier calls have recorded of the loop that a command will go on with. `judge` also follows a long silence. */
export function historyOf(cwd: string, command: 'next' | 'judge'): Entry[] {
  const project = findProject(cwd);
  const loop = command === 'next' ? liveLoop(project) : loadLoop(project);
  const entries = loop ? new JournalReader(path.join(runsFolder(project), loop.run)).read() : [];
  return entries.slice(entries.findIndex(({ type }) => type === 'run-started'));
}

/** Hands out the next story. While one is out, it is the same one again. */
export function nextStory(request: Omit<RunRequest, 'goal'>, options: RunOptions): Promise<Step> {
  return withTree(request, options, async (tree) => {
    const loop =
      liveLoop(tree.project) ??
      (await startChat(tree, { ...request, goal: { kind: 'stories' } }, 'subagent'));
    if (loop.turn) return stepOf(loop, undefined, false);
    const end = await continueChat(tree, loop, (run) => assign(run, loop, queueOf(run, loop)));
    return stepOf(loop, end, false);
  });
}

/** Judges the story that is out. Asking for that is the subagent's claim, unless it says that it is `blocked`. */
export function judgeStory(
  cwd: string,
  said: { blocked?: string; testsChanged?: string },
  options: RunOptions,
): Promise<Step> {
  return withTree({ cwd }, options, async (tree) => {
    const loop = loadLoop(tree.project);
    const id = loop?.turn?.story;
    if (!loop || id === undefined)
      throw new RalphError('usage', t`No story has been handed out.`, t`Ask for one with "ralph-loop next".`);
    let accepted = false;
    const end = await continueChat(tree, loop, async (run) => {
      const queue = queueOf(run, loop);
      const story = run.workspace.own.readPlan().stories.find((each) => each.id === id);
      if (!story) return { outcome: 'stuck', detail: t`Story ${id} is no longer in the plan.` };
      const claim = { ...said, promised: said.blocked === undefined };
      const message = said.blocked ?? said.testsChanged ?? '';
      const judged = await takeBack(run, loop, storyTask(run, story), { claim, message });
      accepted = judged?.verdict.kind === 'accepted';
      const again = !judged || (await queue.after(run.workspace, story, judged));
      return assign(run, loop, queue, (next) => again && next.id === id);
    });
    return stepOf(loop, end, accepted);
  });
}

function stepOf({ turn, attempt }: ChatLoop, end: End | undefined, accepted: boolean): Step {
  if (end) return { kind: 'ended', end };
  return turn && attempt ? { kind: 'work', prompt: attempt.prompt } : { kind: 'settled', accepted };
}

const queueOf = (run: Run, loop: ChatLoop): StoryQueue =>
  new StoryQueue(run, undefined, (loop.backlog ??= { parkedInARow: 0, reopened: [] }));

/** Hands out the next story, if it is `wanted`. With none left, it gives the run's end. */
async function assign(
  run: Run,
  loop: ChatLoop,
  queue: StoryQueue,
  wanted?: (story: Story) => boolean,
): Promise<End | undefined> {
  for (;;) {
    const next = await queue.next();
    if ('outcome' in next) return next;
    if (wanted?.(next) === false) return undefined;
    const judged = await handOver(run, loop, storyTask(run, next), run.limits.next());
    if (!judged) return undefined;
    await queue.after(run.workspace, next, judged);
  }
}
