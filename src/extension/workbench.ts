import * as vscode from 'vscode';
import { refreshRuntime, useLanguage } from '../core/api';
import { news } from './dialogs/news';
import { notify } from './dialogs/notify';
import { Roots } from './roots/roots';
import { reportSaves } from './roots/saves';
import { Terminals } from './runner/terminals';
import { showProblems } from './views/problems';
import type { RootStatus } from './views/row';
import { showSidebar } from './views/sidebar';
import { showStatusBar } from './views/status-bar';

/** The extension's state in one window. Every command is given it. */
export interface Workbench {
  context: vscode.ExtensionContext;
  roots: Roots;
  terminals: Terminals;
  output: vscode.LogOutputChannel;
}

/** Reads the window's plans and runs, shows them, and keeps the views up to date. */
export function openWorkbench(context: vscode.ExtensionContext): Workbench {
  useLanguage(vscode.env.language);
  const roots = new Roots(context.workspaceState);
  const terminals = new Terminals(roots);
  const output = vscode.window.createOutputChannel('Ralph Loop', { log: true });
  const followers = [showSidebar, showStatusBar, showProblems, announceNews, reportSaves];
  context.subscriptions.push(roots, terminals, output, ...followers.map((follow) => follow(roots)));
  // `npm start` opens the demo in a development window, where the stories should be the first thing seen.
  if (context.extensionMode === vscode.ExtensionMode.Development)
    void vscode.commands.executeCommand('ralph.stories.focus');
  try {
    roots.read();
    terminals.bringBack();
    // Chat hooks run a copy of the CLI, which has to follow an update of the extension or of the editor.
    refreshRuntime(context.asAbsolutePath('dist'));
  } catch (error) {
    output.warn(String(error));
  }
  return { context, roots, terminals, output };
}

function announceNews(roots: Roots): vscode.Disposable {
  let before: RootStatus[] = [];
  return roots.onDidRead((after) => {
    news(before, after).forEach(notify);
    before = after;
  });
}
