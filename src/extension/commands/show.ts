import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  buildReport,
  changedFiles,
  changedTestDiffs,
  CONFIG_FILE,
  fileAt,
  findProject,
  isLive,
  oneLine,
  type Place,
  RalphError,
  reportMarkdown,
} from '../../core/api';
import { inform, nothing } from '../dialogs/notify';
import { openLog, openReport, statusFor } from '../report/tabs';
import { type Revision, revisionUri } from '../views/revisions';
import type { Target } from '../views/row';
import { allRuns } from '../views/run-rows';
import { storiesOf, storyRow } from '../views/story-rows';
import type { Call } from './call';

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

/** An agent's log is shown as a conversation, and a check's log as it is. */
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
  await vscode.commands.executeCommand('markdown.showPreview', file);
}

export async function showReport(call: Call): Promise<void> {
  const { root } = await call.root();
  openReport(call.workbench, { root, run: call.target.run });
}

export async function copyReport(call: Call): Promise<void> {
  const { root, status } = await call.root();
  const report = buildReport(statusFor(status, call.target.run));
  await vscode.env.clipboard.writeText(reportMarkdown(report, await changedTestDiffs(report, root)));
  inform(t`The report is on the clipboard, ready for a pull request.`);
}

export async function showDiff(call: Call): Promise<void> {
  const { root } = await call.root();
  const diff = call.target.diff ?? (await diffOfStory(call));
  if (!diff) nothing(t`There are no changes to show.`);
  const { commitish, title, files } = diff;
  const changes = (await changedFiles(findProject(root), commitish))
    .filter(({ path: file }) => files?.includes(file) ?? true)
    // The loop's own files come last: the work is what the reader came for.
    .sort((a, b) => Number(a.path.startsWith('.ralph/')) - Number(b.path.startsWith('.ralph/')));
  const sides = changes.map(({ path: file, kind }) => [
    vscode.Uri.file(path.resolve(root, file)),
    kind === 'added' ? undefined : revisionUri({ root, file, commitish: `${commitish}^` }),
    kind === 'deleted' ? undefined : revisionUri({ root, file, commitish }),
  ]);
  if (sides.length === 0) nothing(t`There are no changes to show.`);
  await vscode.commands.executeCommand('vscode.changes', title, sides);
}

async function diffOfStory(call: Call): Promise<Target['diff']> {
  const question = t`Whose changes do you want to see?`;
  const { root, story } = await call.story(['done', 'parked', 'review'], question);
  return storyRow(root, story).target.diff;
}

export const readRevision = ({ root, commitish, file }: Revision): Promise<Buffer | undefined> =>
  fileAt(findProject(root), commitish, file);
