import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../git/files';
import { fromRoot, keyOf, type Project, realPath } from '../git/project';
import type { Plan } from '../plan/plan';
import { parsePlan, readPlan } from '../plan/read';
import { replaceFile } from '../process/files';

// While an agent works, the plan on disk says whatever the agent likes. The copy here is the one to believe.

const copyOf = (project: Project, planFile: string): string =>
  path.join(project.store, `plan-${keyOf(fromRoot(project.root, realPath(planFile)))}`);

export function holdPlan(project: Project, plan: Pick<Plan, 'file' | 'bytes'>): void {
  replaceFile(copyOf(project, plan.file), plan.bytes);
}

export function releasePlan(project: Project, planFile: string): void {
  fs.rmSync(copyOf(project, planFile), { force: true, maxRetries: 5 });
}

export const heldBytes = (project: Project, planFile: string): Buffer | undefined =>
  readIfPresent(copyOf(project, planFile));

/** The held copy if there is one, else the file. `known` spares reading the same bytes again. */
export function trustedPlan(project: Project | undefined, planFile: string, known?: Plan): Plan {
  const held = project && heldBytes(project, planFile);
  if (known?.file === planFile && (held ?? readIfPresent(planFile))?.equals(known.bytes)) return known;
  return held ? parsePlan(planFile, held) : readPlan(planFile);
}
