import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { branchExists } from '../git/branches/branch';
import { fromRoot, type Project } from '../git/project';
import { requireCheckout } from '../git/require-state';
import type { RunFacts } from '../journal/events';
import { filesBeside } from '../plan/formats/recognise';
import { listOwn, ownPaths } from '../plan/own-paths';
import { GUIDE_FILE, isFirstGuide } from '../prompt/guide';
import { timeStamp } from '../process/clock';
import { anchored } from '../sandbox/rules';
import { withSandbox } from '../sandbox/sandbox';
import { earlierWorktrees } from '../start/earlier-worktrees';
import { type Prepared, prepareRun } from '../start/prepare';
import type { RunRequest } from '../start/request';
import { withoutUnfinished } from '../workspace/work';
import { createWorktree, removeIfSpent } from '../workspace/worktrees';

/** Readies a worktree for the loop, and returns the request that runs it there. */
export async function moveToWorktree(
  request: RunRequest,
): Promise<{ request: RunRequest; facts: Partial<RunFacts> }> {
  const prepared = await prepareRun(request);
  const { project, config, plan } = prepared;
  await requireCheckout(project, plan && fromRoot(project.root, plan.file));
  const { unfinished, idle } = earlierWorktrees(request, prepared);
  const uncommitted = await withoutUnfinished(project, request.goal.kind, prepared.uncommitted);
  const worktree =
    unfinished ??
    (await withSandbox({ root: project.root, sandbox: config.sandbox }, () =>
      newWorktree({ ...prepared, uncommitted }),
    ));
  for (const old of idle) await removeIfSpent(project, old);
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

async function newWorktree({ project, config, plan, branch, uncommitted }: Prepared): Promise<Project> {
  const name = `${timeStamp()}-${randomUUID().slice(0, 4)}`;
  const isNamed = branch !== undefined && [config.branch, plan?.branchName].includes(branch);
  const guide = isFirstGuide(project.root, GUIDE_FILE) ? [GUIDE_FILE] : [];
  return createWorktree(project, {
    name,
    branch: isNamed && !(await branchExists(project, branch)) ? branch : `ralph/${name}`,
    files: [...uncommitted, ...guide, ...listOwn(ownPaths(project, plan?.file))],
    copy: [...config.copy, ...filesBeside(project.root, plan?.file)],
  });
}
