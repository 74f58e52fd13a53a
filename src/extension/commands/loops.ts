import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { type RunStatus, splitLine } from '../../core/api';
import type { Root } from '../roots/root';
import { type Loop, parseLoop } from '../runner/line';
import { loopOf, startRun } from '../runner/start';
import { canResume } from '../views/run-rows';
import type { Call } from './call';
import { askForText } from './plan-edits';
import { askAboutRedBaseline } from './red-baseline';
import { startScreen } from './start-screen';

/** `ralph-loop`. Its argument, if any, is a line as it would be typed. The Explorer's menu hands over a folder. */
export async function startLoop(call: Call): Promise<void> {
  const [folder] = call.args;
  if (folder instanceof vscode.Uri) call.rootInUse = call.workbench.roots.adopt(folder)?.root;
  const root = await call.markedRoot();
  const [line] = call.texts;
  await start(
    call,
    root,
    line === undefined
      ? await startScreen(root, call.workbench.context.workspaceState)
      : parseLoop(splitLine(line), root.root),
  );
}

export async function startInWorktree(call: Call): Promise<void> {
  const root = await call.markedRoot();
  await start(call, root, await startScreen(root, call.workbench.context.workspaceState, true));
}

export async function runStory(call: Call): Promise<void> {
  const { root, story } = await call.story(['open'], t`Which story should run?`);
  await start(call, root, { goal: { kind: 'stories', story: story.id }, flags: {} });
}

export async function resume(call: Call): Promise<void> {
  const { run } = await call.run((seen) => canResume(seen.run));
  const root = await call.root();
  await start(call, root, loopOf(call.workbench, root, run) ?? { ...(await likeness(run)), flags: {} });
}

/** The loop of a run that was started elsewhere. The journal holds only the start of a prompt. */
async function likeness({ kind, root, plan, goal, promise }: RunStatus): Promise<Omit<Loop, 'flags'>> {
  if (kind === 'fix') return { goal: { kind } };
  if (kind === 'stories') return { goal: { kind }, planFile: plan && path.resolve(root, plan) };
  const prompt = await askForText(
    t`This loop was started elsewhere. Check that its prompt is whole.`,
    '',
    goal,
  );
  return { goal: { kind, prompt, promise } };
}

export async function start({ workbench }: Call, root: Root, loop: Loop): Promise<void> {
  const run = await startRun(workbench, root, loop);
  askAboutRedBaseline(workbench, root, run, loop);
  await workbench.terminals.showStarted(root, run);
}
