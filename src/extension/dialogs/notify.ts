import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { type Entry, oneLine, type RunOptions, toFailure } from '../../core/api';
import { failureNotice } from './advice';
import { button, type Button, type Notice } from './buttons';
import { withoutLinks } from './inert';

/** Shows a notification. Nothing waits for it, because one that is ignored never settles. */
export function notify({ level, text, buttons }: Notice): void {
  const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
  const show = { info: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[level];
  void show(withoutLinks(text), ...buttons.map(({ title }) => title)).then((choice) => {
    const pressed = buttons.find(({ title }) => title === choice);
    return pressed && press(pressed);
  });
}

export const press = ({ command, args }: Button): Thenable<unknown> =>
  vscode.commands.executeCommand(command, ...args);

export const inform = (text: string, ...buttons: Button[]): void => notify({ level: 'info', text, buttons });

export const warn = (text: string, ...buttons: Button[]): void => notify({ level: 'warning', text, buttons });

/** Ends a command that has nothing to work on. */
export function nothing(text: string, ...buttons: Button[]): never {
  inform(text, ...buttons);
  throw new vscode.CancellationError();
}

/** Shows an error in the editor's one way, and gives its words. */
export function showFailure(output: vscode.LogOutputChannel, error: unknown, root?: string): string {
  if (error instanceof vscode.CancellationError) return '';
  const failure = toFailure(error);
  const notice = failureNotice(failure, root);
  output.error(failure.code === 'internal' && error instanceof Error ? error : notice.text);
  notify(notice);
  return notice.text;
}

/** Runs slow work behind a notification. Its Cancel button aborts the work, and ends the command quietly. */
export async function withProgress<T>(
  title: string,
  work: (watching: RunOptions, say: (step: string) => void) => Promise<T>,
): Promise<T> {
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: withoutLinks(title), cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const say = (step: string): void => progress.report({ message: withoutLinks(step) });
    const onEntry = (entry: Entry): void => {
      if (entry.type === 'check-started') say(t`Checking: ${oneLine(entry.label)}`);
      if (entry.type === 'notice') say(entry.text);
    };
    return work({ signal: abort.signal, onEntry }, say).finally(() => {
      if (abort.signal.aborted) throw new vscode.CancellationError();
    });
  });
}

/** Ends a command unless commands of the repository may run. */
export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  warn(
    t`Ralph Loop runs this folder's commands, so it needs Workspace Trust.`,
    button('workbench.trust.manage'),
  );
  throw new vscode.CancellationError();
}
