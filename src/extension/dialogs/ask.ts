import * as vscode from 'vscode';
import { previewUri } from '../views/revisions';
import { withoutIcons, withoutLinks } from './inert';

/** The answer to a question. Escape ends the command quietly. */
export async function answer<T>(question: Thenable<T | undefined>): Promise<T> {
  const given = await question;
  if (given === undefined) throw new vscode.CancellationError();
  return given;
}

export const asText = <Item extends vscode.QuickPickItem>(item: Item): Item => ({
  ...item,
  label: withoutIcons(item.label),
  description: item.description && withoutIcons(item.description),
  detail: item.detail && withoutIcons(item.detail),
});

export const pick = <Item extends vscode.QuickPickItem>(items: Item[], placeHolder?: string): Promise<Item> =>
  answer(vscode.window.showQuickPick(items.map(asText), { placeHolder, matchOnDetail: true }));

export const pickSome = <Item extends vscode.QuickPickItem>(
  items: Item[],
  placeHolder: string,
): Promise<Item[]> =>
  answer(
    vscode.window.showQuickPick(items.map(asText), { placeHolder, canPickMany: true, ignoreFocusOut: true }),
  );

/** The answer may be empty. */
export const askForLine = async (prompt: string, options?: vscode.InputBoxOptions): Promise<string> =>
  (await answer(vscode.window.showInputBox({ prompt, ignoreFocusOut: true, ...options }))).trim();

export const askForText = (prompt: string, placeHolder: string, value?: string): Promise<string> =>
  askForLine(prompt, { placeHolder, value, validateInput: (text) => (text.trim() ? undefined : prompt) });

export const choose = (title: string, detail: string, ...buttons: string[]): Promise<string> =>
  answer(vscode.window.showWarningMessage(withoutLinks(title), { modal: true, detail }, ...buttons));

interface Preview<Choice> {
  file: string;
  text: string;
  title: string;
  choices: Choice[];
}

/** Shows a document and asks about it. The question stays up while the user scrolls, which a dialog forbids. */
export async function askAbout<Choice extends vscode.QuickPickItem>(
  preview: Preview<Choice>,
): Promise<Choice | undefined> {
  const { file, text, title, choices } = preview;
  const uri = previewUri(file, Buffer.from(text));
  await vscode.window.showTextDocument(uri);
  const choice = await vscode.window.showQuickPick(choices, { title, ignoreFocusOut: true });
  const shows = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && input.uri.query === uri.query;
  await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(shows)));
  return choice;
}
