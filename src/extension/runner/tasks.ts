import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { RalphError, realPath, type RunStatus } from '../../core/api';
import { requireTrust, showFailure } from '../dialogs/notify';
import type { Root } from '../roots/root';
import { allRuns } from '../views/run-rows';
import type { Workbench } from '../workbench';
import { parseLoop } from './line';
import { startRun } from './start';

/** A task in tasks.json. */
interface Definition extends vscode.TaskDefinition {
  /** As for `ralph-loop` in a terminal. */
  args?: unknown;
  /** From the workspace folder, for a package in a monorepo. */
  folder?: unknown;
  /** Marks the task that showed a run from the palette. The editor offers that one again among recent tasks. */
  run?: unknown;
}

export const provideTasks = (workbench: Workbench): vscode.Task[] =>
  [...new Set(workbench.roots.all.map(({ folder }) => folder))].flatMap((scope) =>
    ['run', 'fix'].map((name) =>
      resolveTask(workbench, { definition: { type: 'ralph', args: [name] }, scope, name }),
    ),
  );

/** The task type `ralph`. Such a task succeeds only if its loop completes, so that others can depend on it. */
export const resolveTask = (
  workbench: Workbench,
  { definition, scope, name }: Pick<vscode.Task, 'scope' | 'name'> & { definition: Definition },
): vscode.Task =>
  workbench.terminals.task(definition, scope, name, (resolved: Definition) =>
    // A prompt in the arguments stays as it was written.
    begin(workbench, { ...definition, folder: resolved.folder ?? definition.folder }, scope),
  );

async function begin(
  workbench: Workbench,
  { args = [], folder, run: id }: Definition,
  scope: vscode.Task['scope'],
): Promise<RunStatus | string> {
  if (id !== undefined) {
    const seen = allRuns(workbench.roots.all).find(({ run }) => run.id === id);
    return seen?.run ?? t`There is no run for that at the moment.`;
  }
  const base = typeof scope === 'object' ? scope : vscode.workspace.workspaceFolders?.[0];
  let root: Root | undefined;
  let marker: string | undefined;
  try {
    if (!base) throw new RalphError('usage', t`No folder is open.`, t`Open your project's folder first.`);
    requireTrust();
    const named = typeof folder === 'string' ? folderIn(base, folder) : undefined;
    const find = (): Root | undefined => workbench.roots.adopt(named ?? base.uri);
    root = find();
    // The runner would take the project around it. An empty `.ralph` folder says that this one is meant.
    if (named && root?.root !== realPath(named.fsPath)) {
      marker = fs.mkdirSync(path.join(named.fsPath, '.ralph'), { recursive: true });
      root = find();
    }
    if (!root) throw new vscode.CancellationError();
    return await startRun(workbench, root, parseLoop([args].flat().map(String), root.root));
  } catch (error) {
    if (marker) await fs.promises.rmdir(marker).catch(() => undefined);
    return showFailure(workbench.output, error, root?.root) || t`The loop was not started.`;
  }
}

function folderIn(base: vscode.WorkspaceFolder, folder: string): vscode.Uri {
  const uri = vscode.Uri.file(path.resolve(base.uri.fsPath, folder.replaceAll('\\', '/')));
  if (vscode.workspace.getWorkspaceFolder(uri) && fs.existsSync(uri.fsPath + path.sep)) return uri;
  throw new RalphError(
    'config',
    t`The task's folder "${folder}" is not in this workspace.`,
    t`Correct "folder" in tasks.json.`,
    { file: path.join(base.uri.fsPath, '.vscode', 'tasks.json') },
  );
}
