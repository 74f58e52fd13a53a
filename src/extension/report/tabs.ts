import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  buildReport,
  dotted,
  findProject,
  isLive,
  JournalReader,
  movedAt,
  oneLine,
  ownEntries,
  readIteration,
  readMerge,
  type RunStatus,
  type Status,
  StatusReader,
} from '../../core/api';
import { forEditor, reworded } from '../dialogs/advice';
import type { Target } from '../views/row';
import { allRuns } from '../views/run-rows';
import { storiesOf } from '../views/story-rows';
import type { Workbench } from '../workbench';
import { LOG_COMMANDS, logPage } from './log-page';
import { PAGE_COMMANDS, reportPage } from './page';
import { Tab } from './tab';

const reportTab = new Tab('ralph.report', PAGE_COMMANDS);
const logTab = new Tab('ralph.log', LOG_COMMANDS);

/** Brings the report or the log back after a reload. */
export function restoreTab(workbench: Workbench, panel: vscode.WebviewPanel): void {
  const target = workbench.context.workspaceState.get<Target>(`tab:${panel.viewType}`);
  if (!target || !fs.existsSync(target.root)) panel.dispose();
  else if (panel.viewType === reportTab.viewType) openReport(workbench, target, panel);
  else if (!openLog(workbench, target, panel)) panel.dispose();
}

/** Shows the iteration whose agent wrote `target.log`. False if that is another log, or is no longer kept. */
export function openLog(
  { context, roots }: Workbench,
  target: Target,
  restored?: vscode.WebviewPanel,
): boolean {
  const { dir, base } = path.parse(target.log ?? '');
  const entries = ownEntries(new JournalReader(dir).read());
  // The call that writes the tests first has a log of its own.
  const call = entries.filter((entry) => 'log' in entry).find(({ log }) => path.basename(log) === base);
  const begun = entries
    .filter((entry) => entry.type === 'iteration-started')
    .find(({ iteration }) => iteration === call?.iteration);
  if (!begun) return false;
  const { iteration, story, attempt } = begun;
  const isUnderWay = allRuns(roots.all).some(({ run }) => run.active.some(({ log }) => log === target.log));
  const title = story ? dotted(oneLine(story.id, 30), t`Attempt ${attempt}`) : t`Iteration ${iteration}`;
  logTab.show(context, { title, target, restored }, (webview, frame) => {
    webview.html = logPage(frame, readIteration(dir, iteration), isUnderWay ? target : undefined);
    return undefined;
  });
  return true;
}

/** Shows the report, and keeps it up to date. */
export function openReport(
  { context, roots }: Workbench,
  target: Target,
  restored?: vscode.WebviewPanel,
): void {
  reportTab.show(context, { title: t`Ralph Report`, target, restored }, (webview, frame) => {
    const own = webview.options.localResourceRoots ?? [];
    let drawn: string | undefined;
    let baseMovedAt: (() => number) | undefined;

    /** It asks git, which in Restricted Mode the finish itself may not. */
    const isLeftToFinish = async (run: RunStatus | null): Promise<boolean> => {
      if (run?.branch === undefined || run.commits === false || isLive(run)) return false;
      if (!vscode.workspace.isTrusted) return true;
      const project = findProject(target.root);
      const { base, isMerged } = await readMerge(project, run.branch);
      baseMovedAt = () => movedAt(project, { branch: base });
      return !isMerged;
    };
    const draw = async (status: Status): Promise<void> => {
      const version = JSON.stringify([milestones(status), baseMovedAt?.()]);
      if (version === drawn) return;
      drawn = version;
      const shown = statusFor(status, target.run);
      const canFinish = await isLeftToFinish(shown.run).catch(() => true);
      if (version !== drawn) return;
      // The screenshots lie with the logs of this run and of earlier ones.
      const logs = status.runs.slice(0, 1).map(({ dir }) => vscode.Uri.file(path.dirname(dir)));
      webview.options = { ...webview.options, localResourceRoots: [...own, ...logs] };
      const addressOf = (file: string): string => webview.asWebviewUri(vscode.Uri.file(file)).toString();
      const report = buildReport(withEditorAdvice(shown));
      webview.html = reportPage({
        ...frame,
        report,
        target,
        ownPlan: shown === status,
        canFinish,
        addressOf,
      });
    };
    const following = roots.follow((all) => {
      for (const { root, status } of all) if (root === target.root) void draw(status);
    });
    return vscode.Disposable.from(following, { dispose: () => (drawn = undefined) });
  });
}

/** The status as seen from one of the repository's runs. One in another tree has its own copy of the plan. */
export function statusFor(status: Status, id: string | undefined): Status {
  const run = status.runs.find((each) => each.id === id);
  if (!run || run.id === status.run?.id) return status;
  // Once its worktree is removed, its stories are in the root's own plan.
  const own = run.plan === status.plan?.path ? status.plan : null;
  const plan = fs.existsSync(run.root) ? new StatusReader(run.root).read().plan : own;
  return { run, plan, runs: status.runs };
}

function withEditorAdvice({ run, planFailure, ...status }: Status): Status {
  const warnings = run?.warnings.map((text) => forEditor(text).text) ?? [];
  return {
    ...status,
    planFailure: reworded(planFailure),
    run: run && { ...run, failure: reworded(run.failure), warnings },
  };
}

/** Drawing again clears the boxes that the reader has ticked, so it waits until the work has moved on. */
const milestones = (status: Status): unknown => [
  status.planFailure,
  status.runs.map(({ id, state, iteration }) => [id, state, iteration]),
  storiesOf(status).map(({ id, title, state, queued, criteria }) => [id, title, state, queued, criteria]),
  // A merge moves the base first, and brings the stories' history a moment later.
  storiesOf(status).map(({ attempts, evidence }) => [attempts.length, evidence]),
];
