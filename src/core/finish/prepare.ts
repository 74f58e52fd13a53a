import path from 'node:path';
import { t } from '@vscode/l10n';
import { requireBrowserFor } from '../checks/page/find-browser';
import type { Config, Verifier } from '../config/config';
import { loadConfig } from '../config/load';
import { commandsOfVerifiers, distinct } from '../config/verifier';
import { RalphError } from '../error';
import { branchExists } from '../git/branches/branch';
import { type BranchNotes, readBranchNotes } from '../git/branches/notes';
import { folderOf } from '../git/branches/worktree';
import { descends, readHead } from '../git/head';
import { resolveCommit } from '../git/history';
import type { Project } from '../git/project';
import { findUncommitted } from '../git/staging';
import { findProject } from '../journal/locate';
import { verifiersLabelled } from '../journal/past-runs';
import { type OwnPaths, ownPaths } from '../plan/own-paths';
import { chooseVerifiers, noVerifier } from '../start/choose-verifiers';
import type { RunRequest } from '../start/request';
import { StatusReader } from '../status/read';
import { isLive } from '../status/runs';
import type { RunStatus } from '../status/status';
import { readReview, type Review } from './review';

export interface FinishRequest extends Pick<RunRequest, 'cwd' | 'planFile' | 'flags' | 'settings'> {
  /** The id of the run whose branch it is, if not the latest. */
  run?: string;
}

/** A branch that is about to be finished. */
export interface Finishing extends BranchNotes {
  /** The user's folder. */
  home: Project;
  /** The folder where the branch is checked out, else the user's. */
  source: Project;
  config: Config;
  branch: string;
  commit: string;
  review: Review;
  /** What is in the branch's folder, and in no commit. */
  uncommitted: string[];
  verifiers: Verifier[];
  /** Every command that the repository or the settings make it run. */
  commands: string[];
}

/** Reads all that finishing needs, and changes nothing. */
export async function prepareFinish(request: FinishRequest): Promise<Finishing> {
  const home = findProject(request.cwd);
  const { run: latest, runs } = new StatusReader(request.cwd, request.planFile).read();
  const named = runs.find(({ id }) => id === request.run);
  const { branch, commit } = await chooseBranch(home, await withItsFix(home, named ?? latest, runs));
  const run = runs.find((one) => one.branch === branch && (one.origin ?? one.root) === home.root) ?? named;
  if (runs.some((one) => one.branch === branch && isLive(one)))
    throw new RalphError('busy', t`The loop is still at work on ${branch}.`, t`Wait for it, or cancel it.`);

  const folder = await folderOf(home, branch);
  const notes = await readBranchNotes(home, branch);
  const review = await readReview(home, run?.fixes ?? branch, runs, request);
  const config = asInRun(loadConfig(home.root, request.flags, request.settings), review.status.run);
  const verifiers = distinct([
    ...chooseVerifiers((folder ?? home).root, config).verifiers,
    ...review.checks,
    ...(notes.conflict === undefined ? [] : [markersOf(notes.conflict)]),
  ]);
  if (verifiers.length === 0) throw noVerifier();
  requireBrowserFor(verifiers);
  return {
    ...notes,
    home,
    source: folder ?? home,
    config,
    branch,
    commit,
    review,
    uncommitted: folder ? (await findUncommitted(folder)).files : [],
    verifiers,
    commands: [...commandsOfVerifiers(verifiers), ...(config.setup === undefined ? [] : [config.setup])],
  };
}

/** The configuration, with what the run had only from its flags or from detection. */
function asInRun(config: Config, run: RunStatus | null): Config {
  if (!run) return config;
  return {
    ...config,
    verifiers: config.verifiers?.length ? config.verifiers : verifiersLabelled(run.verifiers),
    sandbox: config.sandbox || (run.sandbox ?? false),
    // Where the run had nothing to tolerate, what is red on the base too is so only in a clean checkout.
    ...(run.kind === 'stories' && { baseline: run.tolerated.length > 0 ? 'tolerate' : 'improve' }),
  };
}

/** Red while a conflict with `commit` is unresolved. */
export const markersOf = (commit: string): Verifier => ({ absent: `>>>>>>> ${commit}` });

export async function requireBase({
  home,
  branch,
  base,
}: Finishing): Promise<{ base: string; baseCommit: string }> {
  const baseCommit = base === undefined ? undefined : await resolveCommit(home, `refs/heads/${base}`);
  if (base !== undefined && baseCommit !== undefined) return { base, baseCommit };
  throw new RalphError(
    'git',
    t`The work is on ${branch}, which began from no other branch.`,
    t`There is nothing to merge it into. Push it as you usually do.`,
  );
}

export const isMerged = ({ home, commit }: Finishing, baseCommit: string): Promise<boolean> =>
  descends(home, { commit: baseCommit }, { commit });

/** The fix loop that was offered for a run stands in for it, until the run's branch gains what the fix lacks. */
async function withItsFix(
  home: Project,
  run: RunStatus | null,
  runs: RunStatus[],
): Promise<RunStatus | null> {
  const original = run?.fixes ?? run?.branch;
  const fix = runs.find(({ fixes }) => fixes !== undefined && fixes === original);
  if (!fix) return run;
  const [fixed, work] = await Promise.all(
    [fix.branch, original].map((name = '') => resolveCommit(home, `refs/heads/${name}`)),
  );
  const hasAll = fixed !== undefined && (await descends(home, { commit: fixed }, { commit: work ?? fixed }));
  return hasAll ? fix : (runs.find(({ branch }) => branch === original) ?? run);
}

/** The run's branch, unless the user has gone on to one that has nothing to do with it. */
async function chooseBranch(
  home: Project,
  run: RunStatus | null,
): Promise<{ branch: string; commit: string }> {
  const head = await readHead(home);
  const isRuns =
    run?.branch !== undefined &&
    (await branchExists(home, run.branch)) &&
    ((await folderOf(home, run.branch)) !== undefined ||
      head.branch === (await readBranchNotes(home, run.branch)).base);
  const branch = isRuns ? run.branch : head.branch;
  const commit = branch === undefined ? undefined : await resolveCommit(home, `refs/heads/${branch}`);
  if (branch !== undefined && commit !== undefined) return { branch, commit };
  throw new RalphError(
    'git',
    t`There is no branch with commits to finish.`,
    t`Switch to the branch that has the work, then try again.`,
  );
}

export const ownPathsIn = (project: Project, { review: { status } }: Finishing): OwnPaths =>
  ownPaths(project, status.plan ? path.resolve(project.root, status.plan.path) : undefined);
