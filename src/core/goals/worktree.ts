import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { branchExists } from '../git/branch';
import { descends, readHead } from '../git/head';
import { findRepository, fromRoot, isInRepository, type Project } from '../git/project';
import { findUncommitted } from '../git/staging';
import {
  addWorktree,
  ignoredMatching,
  mirror,
  projectIn,
  removeWorktree,
  worktreesFolder,
} from '../git/worktree';
import type { RunFacts } from '../journal/events';
import { timeStamp } from '../journal/journal';
import { liveOwners } from '../journal/lock';
import { ownFiles } from '../loop/site';
import { StatusReader } from '../status/read';
import type { RunStatus } from '../status/status';
import { factsOf } from './announce';
import { type Prepared, prepareRun } from './prepare';
import type { RunRequest } from './request';

const DAYS_KEPT = 30;

/** Readies a worktree for the loop, and returns the request that runs it there. */
export async function moveToWorktree(
  request: RunRequest,
): Promise<{ request: RunRequest; facts: Partial<RunFacts> }> {
  const prepared = await prepareRun(request);
  const { project, config, plan } = prepared;
  await requireCheckout(project, plan && fromRoot(project.root, plan.file));
  const earlier = new StatusReader(project.root).read().runs.filter((run) => run.origin === project.root);
  const unfinished = earlier.find((run) => isSameLoop(run, request, prepared) && worktreeOf(project, run));
  const worktree = (unfinished && worktreeOf(project, unfinished)) ?? (await createWorktree(prepared));
  for (const run of earlier) if (run !== unfinished) await removeIfSpent(project, run);
  return {
    request: {
      ...request,
      cwd: worktree.root,
      fresh: true,
      planFile: plan && path.resolve(worktree.root, fromRoot(project.root, plan.file)),
      // The configuration that the user can see is the one that counts.
      flags: { ...config, branch: 'current' },
    },
    facts: { worktree: true, origin: project.root },
  };
}

/** A worktree starts from a commit, and has only what is in the repository's folder. */
export async function requireCheckout(project: Project, plan?: string): Promise<void> {
  if ((await readHead(project)).commit === undefined) {
    throw new RalphError(
      'git',
      t`A worktree starts from a commit, and this repository has none.`,
      t`Make a first commit, then start the loop again.`,
    );
  }
  if (plan !== undefined && !isInRepository(project, plan)) {
    throw new RalphError(
      'usage',
      t`The plan is outside the repository, so a worktree would not have it.`,
      t`Move the plan into the repository.`,
    );
  }
}

/** The worktree of a run, unless it is gone or in use. */
function worktreeOf(project: Project, run: RunStatus): Project | undefined {
  const top = findRepository(run.root)?.top;
  const ours = top !== undefined && path.dirname(top) === worktreesFolder(project);
  const worktree = ours ? projectIn(project, top) : undefined;
  return worktree && liveOwners(worktree.treeStore).length === 0 ? worktree : undefined;
}

function isSameLoop(run: RunStatus, { goal }: RunRequest, prepared: Prepared): boolean {
  const subject = ({
    kind,
    plan,
    goal,
    verifiers,
  }: Pick<RunFacts, 'kind' | 'plan' | 'goal' | 'verifiers'>): string =>
    JSON.stringify([kind, plan, goal, kind === 'fix' && verifiers]);
  return run.outcome !== 'complete' && subject(run) === subject(factsOf(goal, prepared));
}

async function createWorktree({ project, config, plan, branch, uncommitted }: Prepared): Promise<Project> {
  const name = `${timeStamp()}-${randomUUID().slice(0, 4)}`;
  const isNamed = branch !== undefined && [config.branch, plan?.branchName].includes(branch);
  const own = isNamed && !(await branchExists(project, branch)) ? branch : `ralph/${name}`;
  const worktree = await addWorktree(project, path.join(worktreesFolder(project), name), own);
  const { plan: planFile, progress, config: configFile } = ownFiles(project, plan?.file);
  const copied = await ignoredMatching(project, config.copy);
  mirror(project, worktree, [
    ...uncommitted,
    ...copied,
    progress,
    configFile,
    ...(planFile ? [planFile] : []),
  ]);
  return worktree;
}

/** An old worktree goes only when it has nothing uncommitted, and its commits are in the user's own branch. */
async function removeIfSpent(project: Project, run: RunStatus): Promise<void> {
  const worktree = worktreeOf(project, run);
  if (!worktree || Date.now() - run.updatedAt < DAYS_KEPT * 86_400_000) return;
  const merged = await descends(project, await readHead(project), await readHead(worktree));
  if (merged && (await findUncommitted(worktree)).files.length === 0) await removeWorktree(project, worktree);
}
