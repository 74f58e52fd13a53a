import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Roots } from '../roots/roots';
import { counter } from './counter';

/** The counter and its cancel button. The roots are read every second while a loop runs, which is the clock. */
export function showStatusBar(roots: Roots): vscode.Disposable {
  const { Left } = vscode.StatusBarAlignment;
  const item = vscode.window.createStatusBarItem('counter', Left, 1.2);
  item.name = 'Ralph Loop';
  const cancel = vscode.window.createStatusBarItem('cancel', Left, 1.1);
  cancel.name = cancel.tooltip = t`Cancel the Ralph loop`;
  cancel.text = `$(stop-circle) ${t`Cancel`}`;
  cancel.command = 'cancel-ralph';
  cancel.accessibilityInformation = { label: cancel.name, role: 'button' };

  let drawn = '';
  const following = roots.onDidRead((all) => {
    const view = counter(all, Date.now());
    if (JSON.stringify(view ?? null) === drawn) return;
    drawn = JSON.stringify(view ?? null);
    if (view) {
      item.text = `$(${view.icon}) ${view.text}`;
      item.tooltip = view.tooltip;
      item.command = { command: view.command, title: view.text, arguments: view.target ? [view.target] : [] };
      item.accessibilityInformation = { label: view.text, role: 'button' };
    }
    item[view ? 'show' : 'hide']();
    cancel[view?.cancellable ? 'show' : 'hide']();
  });
  return vscode.Disposable.from(item, cancel, following);
}
