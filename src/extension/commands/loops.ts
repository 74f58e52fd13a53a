import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  chooseVerifiers,
  isLive,
  loadConfig,
  type RunStatus,
  splitLine,
  type Verifier,
  verifierLabel,
} from '../../core/api';
import type { Root } from '../roots/root';
import { type Loop, parseLoop } from '../runner/line';
import { loopOf, startRun } from '../runner/start';
import { canResume } from '../views/run-rows';
import { type Call, nothing } from './call';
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
  const run = root.planRun;
  if (run?.worktree && isLive(run))
    nothing(t`A loop is working on this plan. Move the story up to have it done next.`);
  await start(call, root, { goal: { kind: 'stories', story: story.id }, flags: {}, planFile: root.ownPlan });
}

export async function resume(call: Call): Promise<void> {
  const { run } = await call.run((seen) => canResume(seen.run));
  const root = await call.root();
  await start(call, root, loopOf(call.workbench, root, run) ?? (await likeness(root, run)));
}

/** Starts the plan's latest loop again, now that `story` is open. One that was for a single story is for this one. */
export async function goOnWith(call: Call, root: Root, story: string): Promise<void> {
  const run = root.planRun;
  const { goal, ...loop }: Loop = run
    ? (loopOf(call.workbench, root, run) ?? (await likeness(root, run)))
    : { goal: { kind: 'stories' }, flags: {} };
  await start(call, root, {
    ...loop,
    goal: goal.kind === 'stories' && goal.story ? { ...goal, story } : goal,
  });
}

/** The loop of a run that was started elsewhere, with its limits. The journal holds only the start of a prompt. */
async function likeness(root: Root, run: RunStatus): Promise<Loop> {
  const { kind, plan, goal, promise, jobs, maxHours, maxCost, maxTokens, sandbox } = run;
  const worktree = run.origin === root.root;
  const loop = { worktree, flags: { maxHours, maxCost, maxTokens, sandbox: sandbox === true || undefined } };
  if (kind === 'stories')
    return { ...loop, goal: { kind, jobs }, planFile: plan && path.resolve(run.origin ?? run.root, plan) };
  if (kind === 'fix') {
    const verifiers = await givenVerifiers(root, run);
    return {
      worktree,
      goal: { kind, context: goal },
      flags: { ...loop.flags, verifiers },
      commit: run.commits,
    };
  }
  const prompt = await askForText(
    t`This loop was started elsewhere. Check that its prompt is whole.`,
    '',
    goal,
  );
  return { ...loop, goal: { kind, prompt, promise }, commit: run.commits };
}

/** Those that a run had in place of the project's. They are what a fix loop is about. */
async function givenVerifiers(root: Root, run: RunStatus): Promise<Verifier[] | undefined> {
  const { verifiers } = await chooseVerifiers(root.root, loadConfig(root.root, {}, root.settings()));
  const labels = verifiers.map(verifierLabel);
  return run.verifiers.some((label) => labels.includes(label))
    ? undefined
    : run.verifiers.map((label) => ({ run: label }));
}

export async function start({ workbench }: Call, root: Root, loop: Loop): Promise<void> {
  const run = await startRun(workbench, root, loop);
  askAboutRedBaseline(workbench, root, run, loop);
  await workbench.terminals.showStarted(root, run);
}
