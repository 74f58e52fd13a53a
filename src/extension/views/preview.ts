import * as vscode from 'vscode';
import { previewUri } from './revisions';

interface Preview<Choice> {
  file: string;
  bytes: Uint8Array;
  /** What the file holds now, to show the difference. */
  before?: Uint8Array;
  title: string;
  choices: Choice[];
}

/** Shows a document and asks about it. The question stays up while the user scrolls, which a dialog forbids. */
export async function askAbout<Choice extends vscode.QuickPickItem>(
  preview: Preview<Choice>,
): Promise<Choice | undefined> {
  const { file, bytes, before, title, choices } = preview;
  const uri = previewUri(file, bytes);
  if (before) await vscode.commands.executeCommand('vscode.diff', previewUri(file, before), uri, title);
  else await vscode.commands.executeCommand('vscode.open', uri);
  const choice = await vscode.window.showQuickPick(choices, { title, ignoreFocusOut: true });
  const shows = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputTextDiff && input.modified.query === uri.query) ||
    (input instanceof vscode.TabInputText && input.uri.query === uri.query);
  await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(shows)));
  return choice;
}
