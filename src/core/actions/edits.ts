import path from 'node:path';
import { readIfPresent } from '../git/files';
import { findRepository, projectAt, realPath } from '../git/project';
import { heldBytes, holdPlan } from '../journal/trust';
import { setDone } from '../plan/edit';
import { findRoot, progressFile } from '../plan/locate';
import type { Plan } from '../plan/plan';
import { parsePlan } from '../plan/read';
import { replaceFile } from '../process/files';
import { addGuardrail, EMPTY_PROGRESS } from '../prompt/progress';
import { StatusReader } from '../status/read';
import { editText } from '../text/decode';

/** Tells a running loop that this version of the plan is the user's, so that it is not put back. */
export function planSaved(cwd: string, planFile: string, before: Buffer | undefined, after: Buffer): void {
  const repository = findRepository(cwd);
  const project = repository && projectAt(repository, findRoot(realPath(cwd), repository.top));
  const held = project && heldBytes(project, planFile);
  if (!held) return;
  const [trusted, found, saved] = [held, before, after].map((bytes) => readable(planFile, bytes));
  if (!saved) return holdPlan(project, { file: planFile, bytes: after });

  // The editor shows the agent's ticks too, and saving does not make them the user's.
  const doneIn = (plan?: Plan): Set<string> =>
    new Set(plan?.stories.filter(({ done }) => done).map(({ id }) => id));
  const [wasDone, wasShown] = [doneIn(trusted ?? found), doneIn(found)];
  const agents = [...doneIn(saved)].filter((id) => wasShown.has(id) && !wasDone.has(id));
  holdPlan(
    project,
    agents.reduce((plan, id) => setDone(plan, id, false), saved),
  );
}

function readable(file: string, bytes: Buffer | undefined): Plan | undefined {
  try {
    return bytes && parsePlan(file, bytes);
  } catch {
    return undefined;
  }
}

/** Adds a rule that every later prompt carries. */
export function saveGuardrail(cwd: string, rule: string, planFile?: string): void {
  const reader = new StatusReader(cwd, planFile);
  const { plan } = reader.read();
  const file = progressFile(reader.root, plan ? path.resolve(reader.root, plan.path) : undefined);
  replaceFile(
    file,
    editText(readIfPresent(file) ?? Buffer.from(EMPTY_PROGRESS), (text) => addGuardrail(text, rule)),
  );
}
