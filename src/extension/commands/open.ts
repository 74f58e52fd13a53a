import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { CONFIG_FILE, isLive, oneLine, type Place, RalphError } from '../../core/api';
import { openLog } from '../report/log-panel';
import { allRuns } from '../views/run-rows';
import { storiesOf } from '../views/story-rows';
import { type Call, nothing } from './call';

export async function reveal({ file, line = 1, column = 1 }: Place, preserveFocus = false): Promise<void> {
  const start = new vscode.Position(line - 1, column - 1);
  const options = { selection: new vscode.Range(start, start), preserveFocus };
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file), options);
}

export const openPlace = ({ args }: Call): Promise<void> => reveal(args[0] as Place);

export async function openPlan(call: Call): Promise<void> {
  const { plan: file, status } = await call.root();
  if (file === undefined) {
    const { code = 'no-plan', message = t`There is no plan yet.`, remedy = '' } = status.planFailure ?? {};
    throw new RalphError(code, message, remedy);
  }
  const story = storiesOf(status).find(({ id }) => id === call.target.story);
  // The focus stays in the tree, so that the arrow keys go on to the next story.
  await reveal(status.planFailure?.place ?? { file, line: story?.line }, story !== undefined);
}

export async function openConfig(call: Call): Promise<void> {
  const { root } = await call.root();
  const file = path.join(root, CONFIG_FILE);
  if (fs.existsSync(file)) await reveal({ file });
  else await vscode.commands.executeCommand('ralph.init', { root });
}

/** An agent's log is shown as a conversation, and a check's log or screenshot as it is. */
export async function showLog({ workbench, target: { root = '', log } }: Call): Promise<void> {
  if (log === undefined || !fs.existsSync(log)) nothing(t`That log is no longer kept.`);
  if (!openLog(workbench, { root, log })) await reveal({ file: log });
}

export const showOutput = ({ workbench }: Call): void => workbench.output.show();

export async function showTerminal(call: Call): Promise<void> {
  const { roots, terminals } = call.workbench;
  const preferLive = call.target.run === undefined && allRuns(roots.all).some(({ run }) => isLive(run));
  terminals.show((await call.run(({ run }) => !preferLive || isLive(run))).run);
}

/** Types a command that a remedy names. Running it is left to the user. */
export function typeInTerminal({ target: { root }, texts: [command = ''] }: Call): void {
  const terminal = vscode.window.createTerminal({ cwd: root });
  terminal.show();
  terminal.sendText(oneLine(command), false);
}

export async function openHelp({ workbench: { context } }: Call): Promise<void> {
  const name = vscode.env.language.startsWith('ja') ? 'help.ja.md' : 'help.md';
  const file = vscode.Uri.joinPath(context.extensionUri, 'media', name);
  // The preview belongs to a built-in extension, which the user may have turned off.
  await vscode.commands
    .executeCommand('markdown.showPreview', file)
    .then(undefined, () => vscode.commands.executeCommand('vscode.open', file));
}
