import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { installedAgents } from '../../../src/core/agents/locate';
import { StatusReader } from '../../../src/core/status/read';
import { agentCalls, nodeProject } from '../../support/cli';
import { afterThisTest } from '../../support/hooks';
import { until } from '../../support/until';

export const works = (file) => [{ write: { [file]: 'done\n' } }];
export const hangs = [{ hang: true }];
export const called = (project, times = 1) =>
  until(() => agentCalls(project).length >= times, 'the agent to be called');
export const todos = { verifiers: [{ absent: 'TODO', in: ['*.js'] }] };

/** Stands in for the person at the window: the editor refuses to show a dialog while it runs tests. */
export class User {
  messages = [];
  questions = [];
  allows = true;
  /** Which of a dialog's buttons to press. */
  allowsBy = (buttons) => buttons[0];
  /** Which of a quick pick's items to take. */
  picks = (items) => items[0];

  constructor() {
    assert.deepEqual(installedAgents(), [], 'An agent CLI of this machine is within reach.');
    for (const level of ['Information', 'Warning', 'Error']) {
      this.replace(`show${level}Message`, (text, ...rest) => {
        if (!rest[0]?.modal)
          return new Promise((click) => this.messages.push({ text, buttons: rest, click }));
        this.questions.push(rest[0].detail);
        return Promise.resolve(this.allows ? this.allowsBy(rest.slice(1)) : undefined);
      });
    }
    this.replace('showQuickPick', async (items, options) =>
      options?.canPickMany ? items : this.picks(items),
    );
  }

  replace(name, standIn) {
    const original = vscode.window[name];
    vscode.window[name] = standIn;
    afterThisTest(() => (vscode.window[name] = original));
  }

  reads(pattern) {
    const shown = () => this.messages.map(({ text }) => text).join(' | ');
    return until(() => this.messages.find(({ text }) => pattern.test(text)), pattern, 60_000).catch(
      (error) => {
        throw new Error(`${error.message}, but saw: ${shown()}`);
      },
    );
  }
}

async function changeFolders(start, deleteCount, ...added) {
  let listener;
  const changed = new Promise(
    (resolve) => (listener = vscode.workspace.onDidChangeWorkspaceFolders(resolve)),
  );
  await until(() => vscode.workspace.updateWorkspaceFolders(start, deleteCount, ...added));
  await changed;
  listener.dispose();
}

/** A `nodeProject` as a further folder of the workspace, for the length of one test. */
export async function openProject(options, opened = '.') {
  const project = nodeProject(options);
  const uri = vscode.Uri.file(project.path(opened));
  await changeFolders(1, 0, { uri });
  const command = (id, ...args) => vscode.commands.executeCommand(id, { root: project.root }, ...args);
  afterThisTest(async () => {
    await command('cancel-ralph');
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await changeFolders(1, 1);
  });
  const status = () => new StatusReader(project.root).read();
  return Object.assign(project, {
    command,
    status,
    states: () => status().plan.stories.map(({ id, state }) => `${id} ${state}`),
    /** Types into a file in the editor, without saving it. */
    async type(file, change) {
      const { document } = await vscode.window.showTextDocument(vscode.Uri.file(project.path(file)));
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), change(document.getText()));
      await vscode.workspace.applyEdit(edit);
      return document;
    },
    problems: (file) =>
      vscode.languages
        .getDiagnostics(vscode.Uri.file(project.path(file)))
        .filter(({ source }) => source === 'Ralph'),
  });
}
