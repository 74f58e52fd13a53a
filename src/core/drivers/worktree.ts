import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Config } from '../config/config';
import { branchExists } from '../git/branch';
import { findRepository, fromRoot, type Project } from '../git/project';
import { requireCheckout } from '../git/require-state';
import { projectIn, worktreesFolder } from '../git/worktree';
import type { RunFacts } from '../journal/events';
import { liveOwners } from '../journal/lock';
import { ownPaths } from '../plan/own-paths';
import { filesBeside } from '../plan/recognise';
import { timeStamp } from '../process/clock';
import { changedAt } from '../process/files';
import { contains } from '../sandbox/rules';
import { withSandbox } from '../sandbox/sandbox';
import { runFactsOf } from '../start/announce';
import { type Prepared, prepareRun } from '../start/prepare';
import type { RunRequest } from '../start/request';
import { StatusReader } from '../status/read';
import type { RunStatus } from '../status/status';
import { withoutUnfinished } from '../workspace/work';
import { createWorktree, removeIfSpent } from '../workspace/worktrees';

const DAYS_KEPT = 30;

/** Readies a worktree for the loop, and returns the request that runs it there. */
export async function moveToWorktree(
  request: RunRequest,
): Promise<{ request: RunRequest; facts: Partial<RunFacts> }> {
  const prepared = await prepareRun(request);
  const { project, config, plan } = prepared;
  await requireCheckout(project, plan && fromRoot(project.root, plan.file));
  const status = new StatusReader(project.root, plan?.file).read();
  const earlier = status.runs.filter((run) => run.origin === project.root);
  // Stories go on where their plan is followed, even after a run that completed: one may have been added since.
  const followed = earlier.filter(
    ({ root }) => request.goal.kind === 'stories' && root === status.plan?.worktree,
  );
  const unfinished = [...followed, ...earlier.filter((run) => isSameLoop(run, request, prepared))].find(
    (run) => worktreeOf(project, run),
  );
  const uncommitted = await withoutUnfinished(project, request.goal.kind, prepared.uncommitted);
  const worktree =
    (unfinished && worktreeOf(project, unfinished)) ??
    (await withSandbox({ root: project.root, sandbox: config.sandbox }, () =>
      newWorktree({ ...prepared, uncommitted }),
    ));
  for (const run of earlier.filter(
    (one) => one !== unfinished && Date.now() - one.updatedAt > DAYS_KEPT * 86_400_000,
  )) {
    const old = worktreeOf(project, run);
    if (old) await removeIfSpent(project, old);
  }
  return {
    request: {
      ...request,
      cwd: worktree.root,
      fresh: true,
      planFile: plan && path.resolve(worktree.root, fromRoot(project.root, plan.file)),
      // The configuration that the user can see is the one that counts.
      flags: { ...config, sandbox: anchored(config.sandbox, project), branch: 'current' },
    },
    facts: { worktree: true, origin: project.root },
  };
}

/** An entry that leads out of the working tree means the same place from the worktree. */
export function anchored(sandbox: Config['sandbox'], { root, top }: Project): Config['sandbox'] {
  const anchor = (entry: string): string =>
    contains(top, path.resolve(root, entry)) ? entry : path.resolve(root, entry);
  return typeof sandbox === 'object' ? { write: sandbox.write?.map(anchor) } : sandbox;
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

async function newWorktree({ project, config, plan, branch, uncommitted }: Prepared): Promise<Project> {
  const name = `${timeStamp()}-${randomUUID().slice(0, 4)}`;
  const isNamed = branch !== undefined && [config.branch, plan?.branchName].includes(branch);
  const own = Object.values<string | undefined>({ ...ownPaths(project, plan?.file) }).filter(
    (file) => file !== undefined,
  );
  return createWorktree(project, {
    name,
    branch: isNamed && !(await branchExists(project, branch)) ? branch : `ralph/${name}`,
    files: [...uncommitted, ...own],
    copy: [...config.copy, ...filesBeside(project.root, plan?.file)],
  });
}
