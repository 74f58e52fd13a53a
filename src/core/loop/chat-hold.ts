import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { type Project, projectAt } from '../git/project';
import type { Event } from '../journal/events';
import { Journal, type Listener } from '../journal/journal';
import { runsFolder } from '../journal/locate';
import { retrieve, store } from '../journal/stored';
import { isLive, RunFollower, STALLED_AFTER_MS } from '../status/runs';
import type { RunStatus } from '../status/status';
import { abandonTurn } from './abandon';
import type { Pending } from './steps';

/** A chat loop has no process to hold the lock between its steps. This is what it leaves in the lock's place. */
export interface ChatHold {
  run: string;
  root: string;
  /** The file that keeps a stop hook armed. */
  stateFile?: string;
  /** The turn in which the chat's agent is. It is kept apart from the steps, which mean a crash. */
  turn?: Pending<'turn'>;
}

export type End = Omit<Extract<Event, { type: 'run-ended' }>, 'type'>;

const holdFile = ({ treeStore }: Project): string => path.join(treeStore, 'chat.json');

export const saveHold = (project: Project, hold: ChatHold): void => store(holdFile(project), hold);

export const loadHold = (project: Project): ChatHold | undefined =>
  retrieve(holdFile(project)) as ChatHold | undefined;

export function runOf(project: Project, { run, root }: ChatHold): RunStatus | undefined {
  const { treeStore, store } = projectAt(project, root);
  return new RunFollower({ dir: path.join(runsFolder(project), run), treeStore, store }).read();
}

/** Ends a chat loop that is not at work, so that another may have the tree. Throws if one is. */
export async function takeOverChat(project: Project, tag: string, listener?: Listener): Promise<void> {
  const hold = loadHold(project);
  if (!hold) return;
  const run = runOf(project, hold);
  // Other plugins cancel by deleting the state file.
  const armed = hold.stateFile === undefined || fs.existsSync(hold.stateFile);
  if (run && isLive(run) && hold.turn && armed) {
    throw new RalphError(
      'busy',
      t`A loop in a chat holds this working tree: ${run.agent}, at iteration ${run.iteration} of ${run.maxIterations}.`,
      t`Wait for it, or stop it with "ralph-loop cancel".`,
    );
  }
  const end: End = {
    outcome: 'cancelled',
    detail: t`The chat had gone quiet, and something else took over.`,
  };
  await endChat(project, tag, end, listener);
}

/** Ends the working tree's chat loop from outside. It takes the holder of the lock. */
export async function endChat(project: Project, tag: string, end: End, listener?: Listener): Promise<void> {
  const hold = loadHold(project);
  if (!hold) return;
  const run = runOf(project, hold);
  await dropHold(project, hold, tag, listener);
  const journal = Journal.reopen(projectAt(project, hold.root));
  if (journal.id === run?.id && run.state !== 'finished') journal.record({ type: 'run-ended', ...end });
}

/** Leaves nothing of a chat loop behind but its journal and its unfinished work. */
export async function dropHold(
  project: Project,
  hold: ChatHold,
  tag: string,
  listener?: Listener,
): Promise<void> {
  if (hold.turn) {
    const quietFrom = (runOf(project, hold)?.updatedAt ?? 0) + STALLED_AFTER_MS;
    await abandonTurn(projectAt(project, hold.root), hold.turn, { tag, quietFrom, listener });
  }
  for (const file of [hold.stateFile, holdFile(project)]) {
    if (file !== undefined) fs.rmSync(file, { force: true, maxRetries: 5 });
  }
}
