import path from 'node:path';
import { orNothing } from '../error';
import { fromRoot, keyOf, type Project, realPath } from '../git/project';
import { setDone } from '../plan/edit';
import type { Plan } from '../plan/plan';
import { parsePlan, readPlan } from '../plan/read';
import { readIfPresent, removePath, replaceFile } from '../process/files';

// While an agent works, the plan on disk says whatever the agent likes. The copy here is the one to believe.

const copyOf = (project: Project, planFile: string): string =>
  path.join(project.store, `plan-${keyOf(fromRoot(project.root, realPath(planFile)))}`);

export function holdPlan(project: Project, plan: Pick<Plan, 'file' | 'bytes'>): void {
  replaceFile(copyOf(project, plan.file), plan.bytes);
}

export function releasePlan(project: Project, planFile: string): void {
  removePath(copyOf(project, planFile));
}

export const heldBytes = (project: Project, planFile: string): Buffer | undefined =>
  readIfPresent(copyOf(project, planFile));

/** The held copy if there is one, else the file. `known` spares reading the same bytes again. */
export function trustedPlan(project: Project | undefined, planFile: string, known?: Plan): Plan {
  const held = project && heldBytes(project, planFile);
  if (known?.file === planFile && (held ?? readIfPresent(planFile))?.equals(known.bytes)) return known;
  return held ? parsePlan(planFile, held) : readPlan(planFile);
}

/** If a copy is held, the user's version takes its place. `before` is what stood on disk when they began to edit. */
export function holdUsersPlan(
  project: Project,
  planFile: string,
  before: Buffer | undefined,
  after: Buffer,
): void {
  const held = heldBytes(project, planFile);
  if (!held) return;
  const [trusted, found, saved] = [held, before, after].map(
    (bytes) => bytes && orNothing(() => parsePlan(planFile, bytes)),
  );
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
