import path from 'node:path';
import { worktreesFolder } from '../git/branches/worktree';
import { findRepository, type Project, projectIn } from '../git/project';
import type { RunFacts } from '../journal/events';
import { liveOwners } from '../journal/lock';
import { changedAt } from '../process/files';
import { StatusReader } from '../status/read';
import type { RunStatus } from '../status/status';
import { runFactsOf } from './announce';
import type { Prepared } from './prepare';
import type { RunRequest } from './request';

const DAYS_KEPT = 30;

/** Of the worktrees that earlier loops got: the one in which this loop goes on, and those that have long been idle. */
export function earlierWorktrees(
  request: RunRequest,
  prepared: Prepared,
): { unfinished?: Project; idle: Project[] } {
  const { project, plan } = prepared;
  const status = new StatusReader(project.root, plan?.file).read();
  const earlier = status.runs.filter((run) => run.origin === project.root);
  // Stories go on where their plan is followed, even after a run that completed: one may have been added since.
  const followed = earlier.filter(
    ({ root }) => request.goal.kind === 'stories' && root === status.plan?.worktree,
  );
  const same = [...followed, ...earlier.filter((run) => isSameLoop(run, request, prepared))].find((run) =>
    worktreeOf(project, run),
  );
  const old = earlier.filter((run) => run !== same && Date.now() - run.updatedAt > DAYS_KEPT * 86_400_000);
  return {
    unfinished: same && worktreeOf(project, same),
    idle: old.flatMap((run) => worktreeOf(project, run) ?? []),
  };
}

/** The worktree of a run, unless it is gone or in use. */
function worktreeOf(project: Project, run: RunStatus): Project | undefined {
  const top = findRepository(run.root)?.top;
  const ours = top !== undefined && path.dirname(top) === worktreesFolder(project);
  const worktree = ours ? projectIn(project, top) : undefined;
  return worktree && liveOwners(worktree.treeStore).length === 0 ? worktree : undefined;
}

function isSameLoop(run: RunStatus, { goal }: RunRequest, prepared: Prepared): boolean {
  const subject = (facts: Omit<RunFacts, 'id'>): string =>
    JSON.stringify([facts.kind, facts.plan, facts.goal, facts.kind === 'fix' && facts.verifiers]);
  const isOutdated = goal.kind === 'stories' && (changedAt(prepared.plan?.file ?? '') ?? 0) > run.startedAt;
  return run.outcome !== 'complete' && !isOutdated && subject(run) === subject(runFactsOf(goal, prepared));
}
