import path from 'node:path';
import { RalphError } from '../error';
import { findRepository, type Project, projectAt, projectIn, realPath } from '../git/project';
import { beginSave } from '../journal/saves';
import { heldBytes, holdUsersPlan, trustedPlan } from '../journal/held-plan';
import { catchUp } from '../plan/catch-up';
import { findRoot, progressFile } from '../plan/find/locate';
import { GOAL_FILE } from '../plan/own-paths';
import type { Plan } from '../plan/plan';
import { parsePlan } from '../plan/read';
import { readIfPresent, replaceFile } from '../process/files';
import { addGuardrail, EMPTY_PROGRESS } from '../prompt/progress';
import { StatusReader } from '../status/read';
import { isLive } from '../status/runs';
import { editText } from '../text/decode';
import { editFile } from './files';

/** The project whose loop works on this copy of the plan: the one around `cwd`, or the same in a worktree. */
function projectOf(cwd: string, planFile: string): Project | undefined {
  const repository = findRepository(cwd);
  const project = repository && projectAt(repository, findRoot(realPath(cwd), repository.top));
  const top = findRepository(path.dirname(planFile))?.top;
  return project && ((top !== undefined && projectIn(project, top)) || project);
}

/** Tells a running loop that this version of the plan is the user's, so that it is not put back. */
export function planSaved(cwd: string, planFile: string, before: Buffer | undefined, after: Buffer): void {
  const project = projectOf(cwd, planFile);
  if (project) holdUsersPlan(project, planFile, before, after);
}

/** Writes a file as the user, whose work a running loop leaves alone. */
function saveAsUser(root: string, file: string, bytes: Buffer): void {
  const endSave = beginSave(root, file);
  replaceFile(file, bytes);
  endSave?.();
}

const workingRoot = (cwd: string, planFile: string): string => projectOf(cwd, planFile)?.root ?? cwd;

/** Writes the user's edit of the plan, beside a loop that may be running. */
export function savePlan(cwd: string, { file, bytes }: Pick<Plan, 'file' | 'bytes'>): void {
  planSaved(cwd, file, readIfPresent(file), bytes);
  saveAsUser(workingRoot(cwd, file), file, bytes);
}

/** Keeps what the user asked for where the plan's loop works. An earlier goal stays above it, as its stories stay in the plan. */
export function saveGoal(cwd: string, planFile: string, goal: string): void {
  const root = workingRoot(cwd, planFile);
  const file = path.join(root, GOAL_FILE);
  const added = goal.replaceAll('\r\n', '\n').trim();
  const add = (text: string): string =>
    `\n${text.trim()}\n`.includes(`\n${added}\n`) ? text : `${text.trimEnd()}\n\n${added}\n`.trimStart();
  saveAsUser(root, file, editText(readIfPresent(file) ?? Buffer.alloc(0), add));
}

/** The plan's file: as the editor last read it, just before the editor wrote it, and now. */
export interface PlanSave {
  shown?: Buffer;
  before?: Buffer;
  after: Buffer;
}

/** What was saved, with all that the loop has done since the editor read it. Where that is not known, the file's markers count. */
export function freshenPlan(cwd: string, file: string, { shown, before, after }: PlanSave): Buffer {
  const project = projectOf(cwd, file);
  const held = project && heldBytes(project, file);
  // An editor that is busy tells of a save too late to see what it replaced.
  const replaced = before && !before.equals(after) ? before : held;
  if (!replaced) return after;
  try {
    const edited = parsePlan(file, after);
    // A story that the agent is adding is for the guard to let in.
    const wanted = new Set((shown ? parsePlan(file, held ?? replaced) : edited).stories.map(({ id }) => id));
    const stories = parsePlan(file, replaced).stories.filter(({ id }) => wanted.has(id));
    return catchUp(edited, shown ? parsePlan(file, shown) : edited, { stories }).bytes;
  } catch (error) {
    // A plan may be saved half-written.
    if (error instanceof RalphError) return after;
    throw error;
  }
}

/**
 * Makes an edit of the user's own copy in the plan that the loop works on, which is `file`. False if that has been
 * edited too, so that one of the edits would be lost, or if the user has written another plan.
 */
export function carryEdit(cwd: string, file: string, before: Buffer, after: Buffer): boolean {
  try {
    const [base, edited] = [parsePlan(file, before), parsePlan(file, after)];
    const current = trustedPlan(projectOf(cwd, file), file);
    const textOf = ({ stories }: Plan): string =>
      JSON.stringify(stories.map((one) => ({ ...one, line: 0, background: 0 })));
    const known = new Set(base.stories.map(({ id }) => id));
    const added = new Set(edited.stories.map(({ id }) => id).filter((id) => !known.has(id)));
    const titles = new Set(base.stories.map(({ title }) => title));
    const isAnother = base.stories.length > 1 && !edited.stories.some(({ title }) => titles.has(title));
    // Both copies may have given one id to different stories.
    if (isAnother || current.stories.some(({ id }) => added.has(id))) return false;
    if (textOf(catchUp(base, base, current)) !== textOf(current)) return false;
    savePlan(cwd, catchUp(edited, base, current));
    return true;
  } catch (error) {
    if (error instanceof RalphError) return false;
    throw error;
  }
}

/** Adds a rule that every later prompt carries, wherever the loop works. */
export function saveGuardrail(cwd: string, rule: string, planFile?: string): void {
  const reader = new StatusReader(cwd, planFile);
  const { plan, runs } = reader.read();
  const { root } = reader;
  const others = runs.filter((run) => run.origin === root && run.kind !== 'stories' && isLive(run));
  for (const file of [
    progressFile(plan?.worktree ?? root, plan ? path.resolve(root, plan.path) : undefined),
    ...others.map((run) => progressFile(run.root)),
  ])
    editFile(file, (text) => addGuardrail(text, rule), EMPTY_PROGRESS);
}
