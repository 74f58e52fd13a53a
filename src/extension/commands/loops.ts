import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  cancelRuns,
  chooseVerifiers,
  isLive,
  JournalReader,
  type RunStatus,
  splitLine,
  type Verifier,
  verifierLabel,
} from '../../core/api';
import { askForText } from '../dialogs/ask';
import { button } from '../dialogs/buttons';
import { nothing, warn } from '../dialogs/notify';
import { configOf, setInFile } from '../roots/config';
import type { Root } from '../roots/root';
import { type Loop, parseLoop } from '../runner/line';
import { startRun } from '../runner/start';
import { startScreen } from '../start-screen/screen';
import { allRuns, canResume } from '../views/run-rows';
import type { Workbench } from '../workbench';
import type { Call } from './call';

/** `ralph-loop`. Its argument, if any, is a line as it would be typed. The Explorer's menu hands over a folder. */
export async function startLoop(call: Call): Promise<void> {
  const [folder] = call.args;
  if (folder instanceof vscode.Uri) call.rootInUse = call.workbench.roots.adopt(folder)?.root;
  const root = await call.markedRoot();
  const [line] = call.texts;
  await start(
    call,
    root,
    line === undefined ? await startScreen(root) : parseLoop(splitLine(line), root.root),
  );
}

export async function startInWorktree(call: Call): Promise<void> {
  const root = await call.markedRoot();
  await start(call, root, await startScreen(root, true));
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
  await start(call, root, await sameLoop(root, run));
}

/** Starts the plan's latest loop again, now that `story` is open. One that was for a single story is for this one. */
export async function goOnWith(call: Call, root: Root, story: string): Promise<void> {
  const run = root.planRun;
  const { goal, ...loop }: Loop = run ? await sameLoop(root, run) : { goal: { kind: 'stories' }, flags: {} };
  await start(call, root, {
    ...loop,
    goal: goal.kind === 'stories' && goal.story ? { ...goal, story } : goal,
  });
}

/** The loop of a run, with its limits. Of one that was started elsewhere, the journal holds only the start of a prompt. */
async function sameLoop(root: Root, run: RunStatus): Promise<Loop> {
  const last = root.recall('loop');
  if (last?.run === run.id) return last.loop;
  const { kind, plan, goal, promise, jobs, maxHours, maxCost, maxTokens, sandbox } = run;
  const worktree = run.origin === root.root;
  const loop = { worktree, flags: { maxHours, maxCost, maxTokens, sandbox: sandbox === true || undefined } };
  if (kind === 'stories')
    return { ...loop, goal: { kind, jobs }, planFile: plan && path.resolve(run.origin ?? run.root, plan) };
  if (kind === 'fix') {
    const flags = { ...loop.flags, verifiers: await givenVerifiers(root, run) };
    return { worktree, goal: { kind, context: goal }, flags, commit: run.commits };
  }
  const question = t`This loop was started elsewhere. Check that its prompt is whole.`;
  const prompt = await askForText(question, '', goal);
  return { ...loop, goal: { kind, prompt, promise }, commit: run.commits };
}

/** Those that a run had in place of the project's. They are what a fix loop is about. */
async function givenVerifiers(root: Root, run: RunStatus): Promise<Verifier[] | undefined> {
  const { verifiers } = chooseVerifiers(root.root, await configOf(root));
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

/**
 * Asks whether failures that were there before any work are the work. The loop goes on as if they were,
 * so that a question that nobody is there to answer does not cost the night.
 */
function askAboutRedBaseline({ roots }: Workbench, root: Root, run: RunStatus, loop: Loop): void {
  const isDecided = loop.settings?.baseline ?? root.settings().baseline ?? setInFile(root).baseline;
  if (run.kind !== 'stories' || isDecided) return;
  const journal = new JournalReader(run.dir);
  const following = roots.onDidRead((all) => {
    const baseline = journal.read().find((entry) => entry.type === 'baseline');
    const goesOn = allRuns(all).some((seen) => seen.run.id === run.id && isLive(seen.run));
    if (baseline || !goesOn) following.dispose();
    if (!goesOn || !baseline || baseline.problems === 0) return;
    warn(
      t`The checks were red before any work. Are those failures this plan's work, or to be tolerated?`,
      { ...button('ralph.stories.focus'), title: t`They Are the Work` },
      button('ralph.tolerate', { root: root.root, run: run.id }),
    );
  });
}

/** A run reads its configuration once, so it is started again. It takes its story up where it was. */
export async function tolerate(call: Call): Promise<void> {
  const [{ run }, root] = [await call.run(), await call.root()];
  const loop = await sameLoop(root, run);
  await cancelRuns(root.root, { run: run.id });
  await start(call, root, { ...loop, settings: { ...loop.settings, baseline: 'tolerate' } });
}
