import path from 'node:path';
import type { Project } from '../git/project';
import { findProject } from '../journal/locate';
import { trustedPlan } from '../journal/trust';
import type { Plan } from '../plan/plan';
import { StatusReader } from './read';

/** The copy of the plan that its loop works on in a worktree, or else the plan itself. */
export function followedPlan({ root }: Project, plan: Plan): Plan {
  const shown = new StatusReader(root, plan.file).read().plan;
  return shown?.worktree === undefined
    ? plan
    : trustedPlan(findProject(shown.worktree), path.resolve(root, shown.path));
}
