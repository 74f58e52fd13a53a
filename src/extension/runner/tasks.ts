import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { RalphError, type RunStatus } from '../../core/api';
import { showFailure } from '../commands/register';
import { requireTrust } from '../views/notify';
import { allRuns } from '../views/run-rows';
import type { Workbench } from '../workbench';

/** A task in tasks.json. */
interface Definition extends vscode.TaskDefinition {
  /** As for `ralph-loop` in a terminal. */
  args?: unknown;
  /** From the workspace folder, for a package in a monorepo. */
  folder?: unknown;
  /** Marks the task that showed a run from the palette. The editor offers that one again among recent tasks. */
  run?: unknown;
}

/** The task type `ralph`. Such a task succeeds only if its loop completes, so that others can depend on it. */
export function provideTasks(workbench: Workbench): vscode.Disposable {
  const { roots, terminals } = workbench;
  const task = (definition: Definition, scope: vscode.Task['scope'], name: string): vscode.Task =>
    terminals.task(definition, scope, name, {
      begin: () => begin(workbench, definition, scope),
      exitCode: (run) => (run?.outcome === 'complete' ? 0 : 1),
    });
  return vscode.tasks.registerTaskProvider('ralph', {
    provideTasks: () =>
      [...new Set(roots.all.map(({ folder }) => folder))].flatMap((folder) =>
        ['run', 'fix'].map((command) => task({ type: 'ralph', args: [command] }, folder, command)),
      ),
    resolveTask: ({ definition, scope, name }) => task(definition, scope, name),
  });
}

async function begin(
  workbench: Workbench,
  { args = [], folder = '.', run: id }: Definition,
  scope: vscode.Task['scope'],
): Promise<RunStatus | string> {
  if (id !== undefined) {
    const seen = allRuns(workbench.roots.all).find(({ run }) => run.id === id);
    return seen?.run ?? t`There is no run for that at the moment.`;
  }
  const base = typeof scope === 'object' ? scope : vscode.workspace.workspaceFolders?.[0];
  const root = base && workbench.roots.around(path.resolve(base.uri.fsPath, String(folder)));
  try {
    if (!root) throw new RalphError('usage', t`No folder is open.`, t`Open your project's folder first.`);
    const [{ parseLoop }, { startRun }] = await Promise.all([import('./line'), import('./start')]);
    const loop = parseLoop([args].flat().map(String), root.root);
    if (!requireTrust()) throw new vscode.CancellationError();
    return await startRun(workbench, root, loop);
  } catch (error) {
    return showFailure(workbench, error, root?.root) || t`The loop was not started.`;
  }
}
