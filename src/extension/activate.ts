import * as vscode from 'vscode';
import { useLanguage } from '../core/api';
import { registerCommands } from './commands/register';
import { restoreTabs } from './report/restore';
import { Roots } from './roots/roots';
import { reportSaves } from './roots/saves';
import { provideTasks } from './runner/tasks';
import { Terminals } from './runner/terminals';
import { announceNews } from './views/announce';
import { showProblems } from './views/problems';
import { serveRevisions } from './views/revisions';
import { showSidebar } from './views/sidebar';
import { showStatusBar } from './views/status-bar';
import type { Workbench } from './workbench';

export function activate(context: vscode.ExtensionContext): void {
  useLanguage(vscode.env.language);
  const roots = new Roots(context.workspaceState);
  const terminals = new Terminals(roots);
  const output = vscode.window.createOutputChannel('Ralph Loop', { log: true });
  const workbench: Workbench = { context, roots, terminals, output };
  context.subscriptions.push(
    roots,
    terminals,
    output,
    registerCommands(workbench),
    provideTasks(workbench),
    showSidebar(roots),
    showStatusBar(roots),
    showProblems(roots),
    announceNews(roots),
    reportSaves(roots),
    serveRevisions(),
    restoreTabs(workbench),
  );
  const firstReading = roots.onDidRead(() => {
    firstReading.dispose();
    terminals.bringBack();
  });
  void import('./runner/hook-runtime')
    .then(({ refreshHookRuntime }) => refreshHookRuntime(context))
    .catch((error: unknown) => output.warn(String(error)));
  // `npm start` opens the demo in a development window, where the stories should be the first thing seen.
  if (context.extensionMode === vscode.ExtensionMode.Development) {
    void vscode.commands.executeCommand('ralph.stories.focus');
  }
}
