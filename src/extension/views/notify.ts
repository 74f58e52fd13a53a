import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { withoutLinks } from './inert';
import type { Notice } from './notice';

/** Shows a notification. Nothing waits for it, because one that is ignored never settles. */
export function notify({ level, text, buttons }: Notice): void {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { info: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[level];
  void show(withoutLinks(text), ...buttons.map(({ title }) => title)).then((choice) => {
    const button = buttons.find(({ title }) => title === choice);
    return button && vscode.commands.executeCommand(button.command, ...(button.args ?? []));
  });
}

export const inform = (text: string, ...buttons: Notice['buttons']): void =>
  notify({ level: 'info', text, buttons });

/** Runs slow work behind a notification. Its Cancel button aborts the work, and ends the command quietly. */
export async function withProgress<T>(
  title: string,
  work: (signal: AbortSignal, say: (step: string) => void) => Promise<T>,
): Promise<T> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: withoutLinks(title),
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    return work(abort.signal, (step) => progress.report({ message: withoutLinks(step) })).finally(() => {
      if (abort.signal.aborted) throw new vscode.CancellationError();
    });
  });
}

/** Whether commands of the repository may run. If not, it says so. */
export function requireTrust(): boolean {
  if (vscode.workspace.isTrusted) return true;
  notify({
    level: 'warning',
    text: t`Ralph Loop runs this folder's commands, so it needs Workspace Trust.`,
    buttons: [{ title: t`Manage Workspace Trust`, command: 'workbench.trust.manage' }],
  });
  return false;
}
