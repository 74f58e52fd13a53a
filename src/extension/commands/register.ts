import * as vscode from 'vscode';
import { toFailure } from '../../core/api';
import { failureNotice } from '../views/fixes';
import { notify, requireTrust } from '../views/notify';
import type { Workbench } from '../workbench';
import { Call } from './call';
import { COMMANDS } from './table';

/** Registers the table. Whatever a command throws becomes a message with the button that fixes it. */
export function registerCommands(workbench: Workbench): vscode.Disposable {
  const registered = Object.entries(COMMANDS).map(([id, { load, harmless }]) =>
    vscode.commands.registerCommand(id, async (...args: unknown[]) => {
      if (!harmless && !requireTrust()) return;
      const call = new Call(workbench, args);
      try {
        const command = await load();
        await command(call);
        await call.forgetText();
      } catch (error) {
        showFailure(workbench, error, call.rootInUse);
      }
      workbench.roots.read();
    }),
  );
  return vscode.Disposable.from(...registered);
}

/** Shows an error in the editor's one way, and gives its words. */
export function showFailure({ output }: Workbench, error: unknown, root: string | undefined): string {
  if (error instanceof vscode.CancellationError) return '';
  const failure = toFailure(error);
  const notice = failureNotice(failure, root);
  output.error(failure.code === 'internal' && error instanceof Error ? error : notice.text);
  notify(notice);
  return notice.text;
}
