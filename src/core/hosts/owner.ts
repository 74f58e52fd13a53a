import fs from 'node:fs';
import { t } from '@vscode/l10n';
import { readState, type State } from '../agents/chat/state-file';
import type { HookCall } from '../agents/chat/triage';
import type { Failure } from '../error';
import type { Project } from '../git/project';
import { STALLED_AFTER_MS } from '../status/runs';
import { toFailure } from '../text/failure';
import { loadLoop } from './chat-run';
import { type HookedLoop, isHooked } from './hooked-loop';

/** What a state file means to the conversation that calls. */
export type Ownership =
  | { kind: 'own'; loop: HookedLoop }
  /** Its loop, whose state file cannot be read. */
  | { kind: 'damaged'; loop: HookedLoop; failure: Failure }
  /** Another plugin began a loop, which this conversation may go on with. */
  | { kind: 'foreign'; state: State }
  | { kind: 'none'; why: string };

/** Throws for a damaged state file that is not the conversation's. */
export function findOwnership(project: Project, { host, event }: HookCall, stateFile: string): Ownership {
  const stored = loadLoop(project);
  const loop = isHooked(stored) && stored.hooked.host === host ? stored : undefined;
  let state: State;
  try {
    state = readState(stateFile);
  } catch (error) {
    if (loop?.hooked.conversation !== event.conversation) throw error;
    return { kind: 'damaged', loop, failure: toFailure(error) };
  }
  const own = loop?.run === state.run ? loop : undefined;
  if (!own && state.run !== undefined)
    return { kind: 'none', why: t`The state file is left over from a loop that has ended.` };
  const owner = own ? own.hooked.conversation : state.conversation;
  if (owner !== undefined && owner !== event.conversation)
    return { kind: 'none', why: t`The loop belongs to another conversation.` };
  if (owner === undefined && Date.now() - fs.statSync(stateFile).mtimeMs > STALLED_AFTER_MS)
    return { kind: 'none', why: t`The loop has gone quiet, and names no conversation.` };
  return own ? { kind: 'own', loop: own } : { kind: 'foreign', state };
}
