import type * as vscode from 'vscode';
import { refreshRuntime } from '../../core/api';

/** Chat hooks run a copy of the CLI, which has to follow an update of the extension or of the editor. */
export function refreshHookRuntime(context: vscode.ExtensionContext): void {
  refreshRuntime(context.asAbsolutePath('dist'));
}
