import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { buildReport, type Failure, isLive, type Status, StatusReader } from '../../core/api';
import { forEditor } from '../views/advice';
import { remedyText } from '../views/fixes';
import type { Target } from '../views/row';
import { storiesOf } from '../views/story-rows';
import type { Workbench } from '../workbench';
import type { Frame } from './html';
import { PAGE_COMMANDS, reportPage } from './page';
import { Tab } from './tab';

const tab = new Tab('ralph.report', PAGE_COMMANDS);

/** The status as seen from one of the repository's runs. One in another tree has its own copy of the plan. */
export function statusFor(status: Status, id: string | undefined): Status {
  const run = status.runs.find((each) => each.id === id);
  if (!run || run.id === status.run?.id) return status;
  // Once its worktree is removed, its stories are in the root's own plan.
  const own = run.plan === status.plan?.path ? status.plan : null;
  const plan = fs.existsSync(run.root) ? new StatusReader(run.root).read().plan : own;
  return { run, plan, runs: status.runs };
}

/** Shows the report in the window's one report tab, and keeps it up to date. */
export function openReport(
  { context, roots }: Workbench,
  target: Target,
  restored?: vscode.WebviewPanel,
): boolean {
  void context.workspaceState.update('tab:ralph.report', target);
  let drawn: string | undefined;
  const follow = (webview: vscode.Webview, frame: Frame, media: vscode.Uri): vscode.Disposable =>
    roots.follow((all) => {
      const status = all.find(({ root }) => root === target.root)?.status;
      if (!status || milestones(status) === drawn) return;
      drawn = milestones(status);
      const shown = statusFor(status, target.run);
      // The screenshots lie with the logs of this run and of earlier ones.
      const logs = status.runs.slice(0, 1).map(({ dir }) => vscode.Uri.file(path.dirname(dir)));
      webview.options = { ...webview.options, localResourceRoots: [media, ...logs] };
      webview.html = reportPage({
        ...frame,
        report: buildReport(withEditorAdvice(shown)),
        target,
        ownPlan: shown === status,
        canFinish: shown.run?.branch !== undefined && shown.run.commits !== false && !isLive(shown.run),
        addressOf: (file) =>
          fs.existsSync(file) ? webview.asWebviewUri(vscode.Uri.file(file)).toString() : undefined,
      });
    });
  tab.show(context, t`Ralph Report`, follow, restored);
  return fs.existsSync(target.root);
}

function withEditorAdvice({ run, planFailure, ...status }: Status): Status {
  const reworded = (failure?: Failure): Failure | undefined =>
    failure && { ...failure, remedy: remedyText(failure) };
  return {
    ...status,
    planFailure: reworded(planFailure),
    run: run && {
      ...run,
      failure: reworded(run.failure),
      warnings: run.warnings.map((text) => forEditor(text).text),
    },
  };
}

/** Drawing again clears the boxes that the reader has ticked, so it waits until the work has moved on. */
const milestones = (status: Status): string =>
  JSON.stringify([
    status.planFailure,
    status.runs.map(({ id, state, iteration }) => [id, state, iteration]),
    storiesOf(status).map(({ id, title, state, queued, criteria }) => [id, title, state, queued, criteria]),
  ]);
