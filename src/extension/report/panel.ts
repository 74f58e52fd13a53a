import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { buildReport, type Status, StatusReader } from '../../core/api';
import type { Target } from '../views/row';
import { storiesOf } from '../views/story-rows';
import type { Workbench } from '../workbench';
import { PAGE_COMMANDS, reportPage } from './page';

let current: { panel: vscode.WebviewPanel; following?: vscode.Disposable } | undefined;

/** The status as seen from one of the repository's runs. One in another tree has its own copy of the plan. */
export function statusFor(status: Status, id: string | undefined): Status {
  const run = status.runs.find((each) => each.id === id);
  if (!run || run.id === status.run?.id) return status;
  const plan = fs.existsSync(run.root) ? new StatusReader(run.root).read().plan : null;
  return { run, plan, runs: status.runs };
}

/** Shows the report in the window's one report tab, and keeps it up to date. */
export function openReport({ context, roots }: Workbench, target: Target): void {
  const media = vscode.Uri.joinPath(context.extensionUri, 'media');
  current ??= { panel: createPanel(media) };
  const { panel } = current;
  let drawn: string | undefined;
  current.following?.dispose();
  current.following = roots.follow((all) => {
    const status = all.find(({ root }) => root === target.root)?.status;
    if (!status || milestones(status) === drawn) return;
    drawn = milestones(status);
    const shown = statusFor(status, target.run);
    // The screenshots lie with the logs of this run and of earlier ones.
    const logs = status.runs.slice(0, 1).map(({ dir }) => vscode.Uri.file(path.dirname(dir)));
    panel.webview.options = { ...panel.webview.options, localResourceRoots: [media, ...logs] };
    panel.webview.html = reportPage({
      report: buildReport(shown),
      target,
      ownPlan: shown === status,
      language: vscode.env.language,
      stylesheet: panel.webview.asWebviewUri(vscode.Uri.joinPath(media, 'report.css')).toString(),
      origin: panel.webview.cspSource,
      addressOf: (file) =>
        fs.existsSync(file) ? panel.webview.asWebviewUri(vscode.Uri.file(file)).toString() : undefined,
    });
  });
  panel.reveal();
}

/** Drawing again clears the boxes that the reader has ticked, so it waits until the work has moved on. */
const milestones = (status: Status): string =>
  JSON.stringify([
    status.planFailure,
    status.runs.map(({ id, state, iteration }) => [id, state, iteration]),
    storiesOf(status).map(({ id, title, state, criteria }) => [id, title, state, criteria]),
  ]);

function createPanel(media: vscode.Uri): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel('ralph.report', t`Ralph Report`, vscode.ViewColumn.Active, {
    enableScripts: false,
    enableForms: false,
    enableCommandUris: PAGE_COMMANDS,
    enableFindWidget: true,
    // The ticked boxes last through a look at a diff.
    retainContextWhenHidden: true,
  });
  panel.iconPath = vscode.Uri.joinPath(media, 'icon.png');
  panel.onDidDispose(() => {
    current?.following?.dispose();
    current = undefined;
  });
  return panel;
}
