import type * as vscode from 'vscode';
import type { Roots } from './roots/roots';
import type { Terminals } from './runner/terminals';

/** The extension's state in one window. Every command is given it. */
export interface Workbench {
  context: vscode.ExtensionContext;
  roots: Roots;
  terminals: Terminals;
  output: vscode.LogOutputChannel;
}
