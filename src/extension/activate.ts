// Activation only tells the editor what there is to call. The views are loaded right after it, and the rest at its
// first use, so that the editor never waits for this extension.
import * as vscode from 'vscode';
import { serveRevisions } from './views/revisions';
import type { Workbench } from './workbench';

type OnDemand = typeof import('./on-demand');

export function activate(context: vscode.ExtensionContext): void {
  let opened: Promise<Workbench> | undefined;
  const open = (): Promise<Workbench> =>
    (opened ??= import('./workbench').then(({ openWorkbench }) => openWorkbench(context)));
  const use = async <T>(call: (code: OnDemand, workbench: Workbench) => T | Promise<T>): Promise<T> =>
    call(await import('./on-demand'), await open());

  const { contributes } = context.extension.packageJSON as {
    contributes: { commands: { command: string }[] };
  };
  context.subscriptions.push(
    ...contributes.commands.map(({ command }) =>
      vscode.commands.registerCommand(command, (...args: unknown[]) =>
        use((code, workbench) => code.runCommand(workbench, command, args)),
      ),
    ),
    vscode.tasks.registerTaskProvider('ralph', {
      provideTasks: () => use((code, workbench) => code.provideTasks(workbench)),
      resolveTask: (task) => use((code, workbench) => code.resolveTask(workbench, task)),
    }),
    ...['ralph.report', 'ralph.log'].map((viewType) =>
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: (panel) => use((code, workbench) => code.restoreTab(workbench, panel)),
      }),
    ),
    serveRevisions((revision) => use((code) => code.readRevision(revision))),
  );
  setImmediate(() => void open());
}
