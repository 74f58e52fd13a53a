import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { cancelRuns, removeStrayStates, type RunStatus, stoppedText } from '../../core/api';
import { button } from '../dialogs/buttons';
import { inform } from '../dialogs/notify';
import { canResume } from '../views/run-rows';
import type { Call } from './call';

export async function cancel(call: Call): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Window, title: t`Cancelling the Ralph loop` };
  for (const run of await vscode.window.withProgress(progress, () => stop(call, false))) {
    const resume = canResume({ ...run, state: 'finished' }) ? [button('ralph.resume', { run: run.id })] : [];
    inform(stoppedText(run), ...resume);
  }
}

export async function stopAfterIteration(call: Call): Promise<void> {
  for (const run of await stop(call, true)) inform(stoppedText(run, true));
}

/** Stops the run that was pointed at, or else every run that this window shows. */
async function stop(
  { workbench, target: { root, run } }: Call,
  afterIteration: boolean,
): Promise<RunStatus[]> {
  const repositories = new Map(
    workbench.roots.all
      .filter((each) => each.store !== undefined && (root === undefined || each.root === root))
      .map((each) => [each.store, each.root]),
  );
  const stopped = await Promise.all(
    [...repositories.values()].map((cwd) => cancelRuns(cwd, { afterIteration, run })),
  );
  const strays =
    afterIteration || run !== undefined ? [] : [...repositories.values()].flatMap(removeStrayStates);
  for (const news of strays) inform(news);
  if (stopped.flat().length + strays.length === 0) inform(t`No loop is running.`);
  return stopped.flat();
}
