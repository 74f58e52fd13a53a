import path from 'node:path';
import { t } from '@vscode/l10n';
import { HOSTS } from '../agents/chat/hosts';
import type { Answer } from '../agents/chat/reply';
import { parseSlash } from '../agents/chat/slash';
import type { State } from '../agents/chat/state-file';
import { readTranscript, transcriptLength } from '../agents/chat/transcript';
import type { HookCall } from '../agents/chat/triage';
import { noteResponse, takeResponse } from '../journal/chat-response';
import { findProject } from '../journal/locate';
import { removePath } from '../process/files';
import { type LockedTree, withTree } from '../run/lifecycle';
import { endChat, saveSuspended, statusOfRun } from '../run/suspended';
import type { End, RunOptions } from '../start/request';
import { toFailure } from '../text/failure';
import { answerOf, failureText } from './answer';
import { type Hooked, loadLoop } from './chat-run';
import { advance, arm, type HookedLoop, isHooked } from './hooked-loop';
import { findOwnership } from './owner';

type StopEvent = Extract<HookCall['event'], { kind: 'stop' }>;

const CANCEL_COMMAND = /^\s*\/(cancel-ralph|ralph-cancel)\b/;

const pass = (news: string): Answer => ({ kind: 'pass', news });
const byHand = (): End => ({ outcome: 'cancelled', detail: t`The agent was stopped by hand.` });

const hookedBy = ({ host, event }: HookCall): Hooked => ({
  host,
  conversation: event.conversation,
  idle: 0,
  transcriptOffset: transcriptLength(event.transcript),
});

/** Answers a host's call. It never throws: whatever goes wrong, the agent may stop. */
export async function answerHook(call: HookCall, options: RunOptions): Promise<Answer> {
  const { event, folder, stateFile, starts } = call;
  try {
    if (stateFile === undefined) return await withTree({ cwd: folder }, options, (tree) => start(tree, call));
    const project = findProject(folder);
    // Another conversation is turned away before the lock, which it might otherwise keep from the loop's own.
    const ownership = findOwnership(project, call, stateFile);
    if (ownership.kind === 'none') return pass(ownership.why);
    if (event.kind !== 'response')
      return await withTree({ cwd: folder }, options, (tree) => goOn(tree, call, stateFile));
    noteResponse(project, { conversation: event.conversation, text: event.text });
    return pass(t`The response is noted.`);
  } catch (error) {
    const news = failureText(toFailure(error), folder);
    return starts === undefined ? pass(news) : { kind: 'ended', news };
  }
}

/** `/ralph-loop`. A conversation may replace its own loop, and no other's. */
async function start(tree: LockedTree, call: HookCall): Promise<Answer> {
  const { host, event, folder, starts = '' } = call;
  const { prompt, promise, maxIterations, verify } = parseSlash(starts);
  const earlier = loadLoop(tree.project);
  if (isHooked(earlier) && earlier.hooked.conversation === event.conversation) {
    await endChat(tree, { outcome: 'cancelled' });
  }
  const flags = { maxIterations, verifiers: verify.length > 0 ? verify.map((run) => ({ run })) : undefined };
  const request = { cwd: folder, goal: { kind: 'prompt' as const, prompt, promise }, flags };
  const stateFile = path.join(folder, HOSTS[host].stateFiles[0]);
  return answerOf(await arm(tree, request, { stateFile, hooked: hookedBy(call) }));
}

async function goOn(tree: LockedTree, call: HookCall, stateFile: string): Promise<Answer> {
  const { event } = call;
  const ownership = findOwnership(tree.project, call, stateFile);
  switch (ownership.kind) {
    case 'none':
      return pass(ownership.why);
    case 'damaged':
      return end(tree, ownership.loop, { outcome: 'error', failure: ownership.failure });
    case 'foreign':
      return adopt(tree, call, stateFile, ownership.state);
    case 'own':
      return event.kind === 'stop'
        ? stopped(tree, ownership.loop, event)
        : prompted(tree, ownership.loop, call);
  }
}

/** Goes on with another plugin's loop. Its baseline is the tree as it stands at this stop. */
async function adopt(tree: LockedTree, call: HookCall, stateFile: string, state: State): Promise<Answer> {
  const { event } = call;
  if (event.kind !== 'stop') return pass(t`The loop will be taken over when the agent stops.`);
  if (event.status !== 'completed') {
    removePath(stateFile);
    return pass(t`The agent did not finish its turn, which ends the loop.`);
  }
  const { prompt, promise, maxIterations, iteration } = state;
  const request = {
    cwd: call.folder,
    goal: { kind: 'prompt' as const, prompt, promise },
    flags: { maxIterations },
  };
  // What the agent did before this stop cannot be seen, so it does not count as an idle iteration.
  const hooked = { ...hookedBy(call), idle: -1, transcriptOffset: undefined };
  const progress = await arm(tree, request, { stateFile, hooked, iteration });
  return progress.end ? answerOf(progress) : stopped(tree, progress.loop, event);
}

/** The user has written in the loop's conversation, or in the first to speak since the loop was armed. */
async function prompted(tree: LockedTree, loop: HookedLoop, call: HookCall): Promise<Answer> {
  const { event } = call;
  const { conversation, transcriptOffset } = loop.hooked;
  if (event.kind === 'prompt' && CANCEL_COMMAND.test(event.text))
    return pass(t`The loop is being cancelled.`);
  if (conversation === undefined) {
    Object.assign(loop.hooked, hookedBy(call));
    saveSuspended(tree.project, loop);
    return answerOf({ loop });
  }
  if (readTranscript(event.transcript, transcriptOffset).interrupted) return end(tree, loop, byHand());
  if (!statusOfRun(tree.project, loop)?.stalled) return pass(t`The loop goes on.`);
  const detail = t`The chat had gone quiet. A host gives up on a hook that runs too long, and Claude Code on one that sends an idle agent back eight times.`;
  return end(tree, loop, { outcome: 'cancelled', detail });
}

async function stopped(tree: LockedTree, loop: HookedLoop, event: StopEvent): Promise<Answer> {
  const { hooked } = loop;
  if (event.id !== undefined && event.id === hooked.lastStop)
    return pass(t`This stop has been answered already.`);
  const turn = readTranscript(event.transcript, hooked.transcriptOffset);
  if (event.status === 'aborted' || turn.interrupted) return end(tree, loop, byHand());
  if (event.status === 'error') {
    const remedy = t`See what the chat says, then start the loop again.`;
    const failure = { code: 'agent' as const, message: t`The chat's agent failed.`, remedy };
    return end(tree, loop, { outcome: 'error', failure });
  }
  const message =
    event.message ??
    (hooked.host === 'cursor' ? await takeResponse(tree.project, event.conversation) : undefined);
  hooked.conversation = event.conversation;
  hooked.lastStop = event.id;
  hooked.transcriptOffset = transcriptLength(event.transcript);
  return answerOf(await advance(tree, loop, message ?? turn.lastMessage ?? ''));
}

async function end(tree: LockedTree, loop: HookedLoop, ending: End): Promise<Answer> {
  await endChat(tree, ending);
  return answerOf({ loop, end: ending });
}
