import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { findStory } from '../actions/perform';
import type { Agent } from '../agents/resolve';
import { hasCode } from '../checks/detect';
import type { Config, Verifier } from '../config/config';
import { loadConfig } from '../config/load';
import { RalphError } from '../error';
import { readHead } from '../git/head';
import { type Project, realPath } from '../git/project';
import { findProject } from '../journal/locate';
import { trustedPlan } from '../journal/trust';
import type { Hands } from '../loop/crew';
import { chooseVerifiers, requireCalm, requirePlanFile } from '../loop/preconditions';
import { ownFiles } from '../loop/site';
import { verifiersOf } from '../loop/story-task';
import type { Plan, Story } from '../plan/plan';
import { chooseBranch } from './branch';
import { commandsOf, resolveHands, warningsAbout } from './hands';
import type { RunRequest } from './request';

/** All that a run is about to do. */
export interface Prepared {
  project: Project;
  config: Config;
  /** A story loop's plan, or the one that another loop keeps the agent away from. */
  plan?: Plan;
  agent: Agent;
  hands: Hands;
  verifiers: Verifier[];
  maxIterations: number;
  /** Where it will commit. */
  branch?: string;
  uncommitted: string[];
  /** Every command that the repository or the settings make it run. */
  commands: string[];
  warnings: string[];
}

const FIX_CAP = 10;
const LEAST_CAP = 20;

/** Reads and checks everything that a run needs, and changes nothing. */
export async function prepareRun(request: RunRequest): Promise<Prepared> {
  const { goal } = request;
  const project = findProject(request.cwd);
  const config = loadConfig(project.root, request.flags, request.settings);
  const plan = readPlanFor(request, project);
  const open = goal.kind === 'stories' && plan ? wantedStories(plan, goal.story) : [];
  const hands = resolveHands(config, project.root);
  const [{ verifiers, notices }, uncommitted] = await Promise.all([
    chooseVerifiers(project.root, config),
    requireCalm(project),
  ]);

  const selfChecked =
    goal.kind === 'stories' &&
    (open.length > 0 ? open : (plan?.stories ?? [])).every((story) => story.verify.length > 0);
  if (
    verifiers.length === 0 &&
    goal.kind !== 'prompt' &&
    !selfChecked &&
    (goal.kind === 'fix' || (await hasCode(project.root)))
  ) {
    throw new RalphError(
      'no-verifier',
      t`No verifier is configured and none was detected, so nothing could tell whether work is done.`,
      t`Pass one with --verify "npm test", or list them under "verifiers" in .ralph/config.json.`,
    );
  }
  const commits = goal.kind === 'stories' ? open.length > 0 : request.commit;
  const checks = [
    ...verifiers,
    ...(goal.kind === 'stories' ? (plan?.stories.flatMap(verifiersOf) ?? []) : []),
  ];
  const shell = [
    ...checks.map((verifier) => ('run' in verifier ? verifier.run : undefined)),
    config.setup,
    config.notify,
  ];
  const own = Object.values(ownFiles(project, plan?.file));
  return {
    project,
    config,
    plan,
    agent: hands.worker.agent,
    hands,
    verifiers,
    maxIterations:
      config.maxIterations ?? (goal.kind === 'fix' ? FIX_CAP : Math.max(LEAST_CAP, 2 * open.length)),
    branch: commits
      ? await chooseBranch(project, config, goal.kind === 'stories' ? plan : undefined)
      : (await readHead(project)).branch,
    uncommitted: uncommitted.filter((file) => !own.includes(file)),
    commands: [...new Set([...commandsOf(hands), ...shell.filter((command) => command !== undefined)])],
    warnings: [...(plan?.warnings ?? []), ...notices, ...warningsAbout(hands, config.permissions)],
  };
}

function readPlanFor({ cwd, goal, planFile }: RunRequest, project: Project): Plan | undefined {
  const explicit = planFile === undefined ? undefined : path.resolve(cwd, planFile);
  if (goal.kind === 'stories' || explicit)
    return trustedPlan(project, realPath(requirePlanFile(project.root, explicit)));
  // A prompt may well tell the agent to tick off a checklist, so only the loop's own plan is guarded.
  const own = path.join(project.root, '.ralph', 'prd.json');
  try {
    return fs.existsSync(own) ? trustedPlan(project, realPath(own)) : undefined;
  } catch {
    // These loops do not need it.
    return undefined;
  }
}

const wantedStories = (plan: Plan, only?: string): Story[] =>
  (only === undefined ? plan.stories : [findStory(plan, only)]).filter((story) => !story.done);
