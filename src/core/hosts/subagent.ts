import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import { Backlog } from '../goals/backlog';
import type { RunRequest } from '../goals/request';
import type { RunOptions } from '../goals/conduct';
import type { Entry } from '../journal/events';
import { findProject, runsFolder } from '../journal/locate';
import { JournalReader } from '../journal/read';
import { bringBack } from '../loop/bring-in';
import { type End, runOf } from '../loop/chat-hold';
import { storyTask } from '../loop/story-task';
import { takeUp } from '../loop/take-up';
import type { Story } from '../plan/plan';
import { isLive } from '../status/runs';
import { type ChatLoop, loadLoop } from './record';
import { beginLoop, sit, type Sitting, visiting } from './sitting';
import { handOver, takeBack } from './turn';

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
  const run = loop && runOf(project, loop);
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
  return visiting(request.cwd, options, async (visit) => {
    const loop =
      liveLoop(visit.project) ??
      (await beginLoop(visit, { ...request, goal: { kind: 'stories' } }, 'subagent'));
    if (loop.turn) return stepOf(loop, undefined, false);
    const end = await sit(visit, loop, (sitting) =>
      withBacklog(sitting, async (backlog) => {
        const next = await backlog.next();
        if ('outcome' in next) return next;
        await assign(sitting, next);
        return undefined;
      }),
    );
    return stepOf(loop, end, false);
  });
}

/** Judges the story that is out. Asking for that is the subagent's claim, unless it says that it is `blocked`. */
export function judgeStory(
  cwd: string,
  said: { blocked?: string; testsChanged?: string },
  options: RunOptions,
): Promise<Step> {
  return visiting(cwd, options, async (visit) => {
    const loop = loadLoop(visit.project);
    const id = loop?.turn?.story;
    if (!loop || id === undefined)
      throw new RalphError('usage', t`No story has been handed out.`, t`Ask for one with "ralph-loop next".`);
    let accepted = false;
    const end = await sit(visit, loop, (sitting) =>
      withBacklog(sitting, async (backlog) => {
        const { site } = sitting;
        const story = site.readPlan().stories.find((each) => each.id === id);
        if (!story) return { outcome: 'stuck', detail: t`Story ${id} is no longer in the plan.` };
        const claim = { ...said, promised: said.blocked === undefined };
        const message = said.blocked ?? said.testsChanged ?? '';
        const judged = await takeBack(sitting, storyTask(site, story), { claim, message });
        accepted = judged?.result.verdict.kind === 'accepted';
        const again = !judged || (await backlog.after(judged.scene, judged.result.verdict));
        const next = await backlog.next();
        if ('outcome' in next) return next;
        if (again && next.id === id) await assign(sitting, next);
        return undefined;
      }),
    );
    return stepOf(loop, end, accepted);
  });
}

function stepOf({ turn, attempt }: ChatLoop, end: End | undefined, accepted: boolean): Step {
  if (end) return { kind: 'ended', end };
  return turn && attempt ? { kind: 'work', prompt: attempt.prompt } : { kind: 'settled', accepted };
}

async function withBacklog<T>(
  { loop, session, site }: Sitting,
  use: (backlog: Backlog) => Promise<T>,
): Promise<T> {
  const backlog = new Backlog(session, site);
  backlog.parkedInARow = loop.backlog?.parkedInARow ?? 0;
  backlog.reopened = new Set(loop.backlog?.reopened);
  const result = await use(backlog);
  loop.backlog = { parkedInARow: backlog.parkedInARow, reopened: [...backlog.reopened] };
  return result;
}

async function assign(sitting: Sitting, story: Story): Promise<void> {
  const { session, site, limits } = sitting;
  const iteration = limits.next();
  const scene = { ...(await takeUp(session, site, storyTask(site, story))), iteration };
  await bringBack(scene);
  await handOver(sitting, scene);
}
