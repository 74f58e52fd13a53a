import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isLive, prepareRun, type RunRequest, type RunStatus } from '../../core/api';
import type { Root } from '../roots/root';
import type { Workbench } from '../workbench';
import { consentToRun } from './consent';
import { launch } from './launch';
import type { Loop } from './line';

export function requestFor(root: Root, loop: Loop): RunRequest {
  const planFile = loop.planFile ?? (loop.goal.kind === 'stories' ? root.planFile : undefined);
  // Stories go on where the tree shows them, unless the user says otherwise.
  const run = loop.goal.kind === 'stories' ? root.planRun : undefined;
  const isShown = planFile === undefined || path.resolve(root.root, planFile) === root.ownPlan;
  const worktree = loop.worktree ?? (isShown && run?.origin === root.root && !isLive(run));
  return { ...loop, worktree, cwd: root.root, planFile, settings: { ...root.settings(), ...loop.settings } };
}

/** The one way from the editor to a running loop. */
export async function startRun(workbench: Workbench, root: Root, loop: Loop): Promise<RunStatus> {
  await vscode.workspace.saveAll(false);
  const request = requestFor(root, loop);
  await consentToRun(root, await prepareRun(request));
  const progress = { location: vscode.ProgressLocation.Window, title: t`Starting the Ralph loop` };
  const run = await vscode.window.withProgress(progress, () => launch(workbench, request));
  root.remember('loop', { run: run.id, loop: { ...loop, worktree: run.worktree } });
  return run;
}
