import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { type Project, projectAt } from '../git/project';
import { Journal } from '../journal/journal';
import { runsFolder } from '../journal/locate';
import { discard, retrieve, store } from '../journal/stored';
import type { End } from '../start/request';
import { isLive, RunFollower, STALLED_AFTER_MS } from '../status/runs';
import type { RunStatus } from '../status/status';
import type { Holder } from '../workspace/checkout';
import { abandonChatTurn } from '../workspace/recover';
import type { RunState } from './run';

// A chat loop has no process to hold the lock between its steps. It leaves its state in the lock's place.

/** A working tree whose lock this process holds. */
interface Held {
  project: Project;
  holderOf: (root: Project) => Holder;
}

const fileOf = ({ treeStore }: Project): string => path.join(treeStore, 'chat.json');

export const saveSuspended = (project: Project, state: RunState): void => store(fileOf(project), state);

export const loadSuspended = (project: Project): RunState | undefined =>
  retrieve(fileOf(project)) as RunState | undefined;

export function statusOfRun(project: Project, { run, root }: RunState): RunStatus | undefined {
  const { treeStore, store } = projectAt(project, root);
  return new RunFollower({ dir: path.join(runsFolder(project), run), treeStore, store }).read();
}

/** Ends a chat loop that is not at work, so that another may have the tree. Throws if one is. */
export async function takeOverChat(tree: Held): Promise<void> {
  const state = loadSuspended(tree.project);
  if (!state) return;
  const run = statusOfRun(tree.project, state);
  // Other plugins cancel by deleting the state file.
  const armed = state.stateFile === undefined || fs.existsSync(state.stateFile);
  if (run && isLive(run) && state.turn && armed) {
    throw new RalphError(
      'busy',
      t`A loop in a chat holds this working tree: ${run.agent}, at iteration ${run.iteration} of ${run.maxIterations}.`,
      t`Wait for it, or stop it with "ralph-loop cancel".`,
    );
  }
  await endChat(tree, {
    outcome: 'cancelled',
    detail: t`The chat had gone quiet, and something else took over.`,
  });
}

/** Ends the working tree's chat loop from outside. */
export async function endChat(tree: Held, end: End): Promise<void> {
  const state = loadSuspended(tree.project);
  if (!state) return;
  const run = statusOfRun(tree.project, state);
  await releaseChat(tree, state);
  const journal = Journal.reopen(projectAt(tree.project, state.root));
  if (journal.id === run?.id && run.state !== 'finished') journal.record({ type: 'run-ended', ...end });
}

/** Leaves nothing of a chat loop behind but its journal and its unfinished work. */
export async function releaseChat({ project, holderOf }: Held, state: RunState): Promise<void> {
  if (state.turn) {
    const quietFrom = (statusOfRun(project, state)?.updatedAt ?? 0) + STALLED_AFTER_MS;
    const there = projectAt(project, state.root);
    await abandonChatTurn(there, state.turn, holderOf(there), quietFrom);
  }
  for (const file of [state.stateFile, fileOf(project)]) if (file !== undefined) discard(file);
}
