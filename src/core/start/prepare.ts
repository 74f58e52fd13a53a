import path from 'node:path';
import { hasCode } from '../checks/detect/detect';
import { requireBrowserFor } from '../checks/page/find-browser';
import type { Config, Verifier } from '../config/config';
import { loadConfig } from '../config/load';
import { commandsOfVerifiers } from '../config/verifier';
import { orNothing } from '../error';
import { readHead } from '../git/head';
import { type Project, realPath } from '../git/project';
import { requireCalm } from '../git/require-state';
import { trustedPlan } from '../journal/held-plan';
import { findProject } from '../journal/locate';
import { findStory } from '../plan/find-story';
import { requirePlan } from '../plan/find/no-plan';
import { offerChecks } from '../plan/offer-checks';
import { listOwn, ownPaths } from '../plan/own-paths';
import type { Plan, Story } from '../plan/plan';
import { isFirstGuide } from '../prompt/guide';
import { requireMechanism } from '../sandbox/mechanism';
import { followedPlan } from '../status/read';
import { type Agents, commandsOf, resolveAgents, warningsAbout } from './choose-agents';
import { chooseBranch } from './choose-branch';
import { chooseVerifiers, noVerifier, verifiersOf } from './choose-verifiers';
import { doneElsewhere, refuseIdAsPrompt } from './likely-mistakes';
import type { Goal, RunRequest } from './request';

/** All that a run is about to do. */
export interface Prepared {
  project: Project;
  config: Config;
  /** A story loop's plan, or the one that another loop keeps the agent away from. */
  plan?: Plan;
  verifiers: Verifier[];
  maxIterations: number;
  /** Where it will commit. */
  branch?: string;
  /** The user's files, and an agent's unfinished work. */
  uncommitted: string[];
  /** Every command that the repository or the settings make it run. */
  commands: string[];
  warnings: string[];
  /** Unset where the work comes from elsewhere. */
  agents?: Agents;
}

export type PreparedRun = Prepared & { agents: Agents };

const FIX_CAP = 10;
const LEAST_CAP = 20;

/** Reads and checks everything that a run needs, and changes nothing. */
export async function prepareRun(request: RunRequest): Promise<PreparedRun> {
  const prepared = await prepareWithoutAgent(request);
  const { project, config, commands, warnings } = prepared;
  const agents = resolveAgents(config, project.root);
  if (config.sandbox) await requireMechanism();
  return {
    ...prepared,
    agents,
    commands: [...new Set([...commandsOf(agents), ...commands])],
    warnings: [...warnings, ...warningsAbout(agents, config)],
  };
}

export async function prepareWithoutAgent(request: RunRequest): Promise<Prepared> {
  const { goal } = request;
  const project = findProject(request.cwd);
  const config = loadConfig(project.root, request.flags, request.settings);
  const plan = readPlanFor(request, project);
  if (goal.kind === 'prompt') refuseIdAsPrompt(goal.prompt, plan);
  const stories =
    goal.kind === 'stories' ? plan && (request.worktree ? followedPlan(project, plan) : plan) : undefined;
  const open = goal.kind === 'stories' && stories ? wantedStories(stories, goal.story) : [];
  const { verifiers, notices } = chooseVerifiers(project.root, config);
  const uncommitted = await requireCalm(project);
  if (verifiers.length === 0)
    requireOtherChecks(
      goal,
      project,
      open.length > 0 ? open : (stories?.stories ?? []),
      offerChecks(stories),
    );

  // The goal check may open stories where none is left.
  const commits = stories ? open.length > 0 || config.goalCheck : request.commit;
  const checks = [...verifiers, ...(stories?.stories.flatMap(verifiersOf) ?? [])];
  requireBrowserFor(checks);
  const shell = [...commandsOfVerifiers(checks), config.setup, config.notify];
  const own = listOwn(ownPaths(project, plan?.file));
  return {
    project,
    config,
    plan,
    verifiers,
    maxIterations:
      config.maxIterations ?? (goal.kind === 'fix' ? FIX_CAP : Math.max(LEAST_CAP, 2 * open.length)),
    branch: commits ? await chooseBranch(project, config, stories) : (await readHead(project)).branch,
    uncommitted: uncommitted.filter((file) => !own.includes(file) && !isFirstGuide(project.root, file)),
    commands: shell.filter((command) => command !== undefined),
    warnings: [
      ...(request.worktree ? [] : doneElsewhere(project, open)),
      ...(plan?.warnings ?? []),
      ...offerChecks(stories, shell),
      ...notices,
    ],
  };
}

/** With no verifier, only a prompt can start, or stories that bring their own checks or have no code to check yet. */
function requireOtherChecks(
  goal: Goal,
  { root }: Project,
  stories: readonly Story[],
  offers: string[],
): void {
  if (goal.kind === 'prompt') return;
  if (goal.kind === 'stories' && (stories.every(({ verify }) => verify.length > 0) || !hasCode(root))) return;
  throw noVerifier(offers[0]);
}

function readPlanFor({ cwd, goal, planFile }: RunRequest, project: Project): Plan | undefined {
  const explicit = planFile === undefined ? undefined : path.resolve(cwd, planFile);
  if (goal.kind === 'stories' || explicit)
    return trustedPlan(project, realPath(requirePlan(project.root, explicit)));
  // A prompt may well tell the agent to tick off a checklist, so only the loop's own plan is guarded.
  return orNothing(() => trustedPlan(project, realPath(path.join(project.root, '.ralph', 'prd.json'))));
}

const wantedStories = (plan: Plan, only?: string): Story[] =>
  (only === undefined ? plan.stories : [findStory(plan, only)]).filter(
    ({ done, skipped }) => !done && (!skipped || only !== undefined),
  );
