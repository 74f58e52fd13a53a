import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { fromRoot, type Project, projectAt } from '../git/project';
import { announce } from '../goals/announce';
import { resolveHands } from '../goals/hands';
import { prepareGround } from '../goals/prepare';
import type { RunRequest } from '../goals/request';
import { close, endAfter, prepareOnBranch, type RunOptions, sessionFor } from '../goals/conduct';
import { watchRun } from '../goals/watch';
import { Journal } from '../journal/journal';
import { findProject } from '../journal/locate';
import { Lock } from '../journal/lock';
import { pruneRuns } from '../journal/prune';
import { dropHold, type End, saveHold, takeOverChat } from '../loop/chat-hold';
import { Crew, type Hands } from '../loop/crew';
import { Limits, type Run } from '../loop/limits';
import { mendCrash } from '../loop/recover';
import { ownFiles, Site } from '../loop/site';
import type { ChatLoop } from './record';
import { excludeState } from './state-file';

/** The working tree, held for as long as one hook or command runs. */
export interface Visit extends RunOptions {
  project: Project;
  lock: Lock;
}

/** A chat loop as one process has taken it up. */
export interface Sitting extends Run {
  loop: ChatLoop;
  site: Site;
}

export async function visiting<T>(
  cwd: string,
  options: RunOptions,
  work: (visit: Visit) => Promise<T>,
): Promise<T> {
  const project = findProject(cwd);
  const lock = await Lock.acquire(project);
  try {
    await mendCrash(project, lock, options.onEntry);
    return await work({ ...options, project, lock });
  } finally {
    lock.release();
  }
}

/** Opens a run in the journal. What stops it from starting is thrown. */
export async function beginLoop(
  { project, lock, onEntry }: Visit,
  request: RunRequest,
  chat: string,
): Promise<ChatLoop> {
  await takeOverChat(project, lock.tag, onEntry);
  excludeState(project);
  const prepared = await prepareOnBranch(request, prepareGround);
  const { config, plan, verifiers, maxIterations } = prepared;
  // A missing reviewer stops the loop now, and not after the first story's work.
  handsFor(request, config, project.root);
  const journal = Journal.create(project, onEntry);
  announce(
    journal,
    request.goal,
    { ...prepared, agent: { name: chat } },
    { chat, model: undefined, maxCost: undefined },
  );
  if (config.maxCost !== undefined)
    journal.warn(t`A chat reports no cost, so "maxCost" cannot stop this loop.`);
  const loop: ChatLoop = {
    run: journal.id,
    root: project.root,
    request,
    config,
    planFile: plan?.file,
    maxIterations,
    startedAt: Date.now(),
    iteration: 0,
    verifiers,
    detecting: verifiers.length === 0,
    flaky: [],
    byProducts: [],
  };
  saveHold(project, loop);
  journal.publish(project);
  await pruneRuns(project);
  return loop;
}

/** Takes the loop up, and has `step` move it on. Gives its end if it has ended, for whatever reason. */
export async function sit(
  visit: Visit,
  loop: ChatLoop,
  step: (sitting: Sitting) => Promise<End | undefined>,
): Promise<End | undefined> {
  const { lock, onEntry } = visit;
  const project = projectAt(visit.project, loop.root);
  const journal = Journal.reopen(project, onEntry);
  lock.announce(journal.id);
  const watch = watchRun(journal.dir, visit.signal, loop.config.maxHours, loop.startedAt);
  const { detecting, tolerated } = loop;
  const remembered = { detecting, tolerated, flaky: new Set(loop.flaky) };
  const session = { ...sessionFor(loop.request, loop, journal, watch.signal), ...remembered };

  const moveOn = async (): Promise<End | undefined> => {
    const crew = new Crew(session, handsFor(loop.request, loop.config, project.root));
    const limits = new Limits(session, crew, loop.maxIterations, loop.iteration);
    const sitting = {
      loop,
      session,
      crew,
      limits,
      site: await reopenSite(project, loop, lock.tag, watch.signal),
    };
    const end = await step(sitting);
    if (!end) remember(sitting);
    return end;
  };
  try {
    const end = await moveOn().catch((error: unknown) => endAfter(error, project, lock.tag, journal));
    if (!end) return undefined;
    await dropHold(project, loop, lock.tag, onEntry);
    await close(session, project, lock.tag, end);
    return end;
  } finally {
    watch.end();
  }
}

/** A chat brings its own agent, so only a story's reviewer has to be found. Throws if that one is missing. */
function handsFor({ goal }: RunRequest, config: Config, root: string): Hands {
  if (goal.kind === 'stories' && config.reviewer)
    return resolveHands({ ...config, maxCost: undefined }, root);
  const agent = { name: 'chat', choice: { command: [] }, reportsDollars: false, command: [] };
  return { worker: { agent, args: [] } };
}

async function reopenSite(project: Project, loop: ChatLoop, tag: string, signal: AbortSignal): Promise<Site> {
  const site = await Site.open(project, ownFiles(project, loop.planFile), tag, signal);
  site.verified = loop.verified;
  for (const file of loop.byProducts) site.byProducts.add(file);
  // Where somebody has committed the state file, rewriting it must not cost a new baseline.
  if (loop.stateFile !== undefined) site.byProducts.add(fromRoot(project.root, loop.stateFile));
  return site;
}

/** Writes down what the next process has to know. */
export function remember({ loop, session, site }: Sitting): void {
  loop.verifiers = session.verifiers;
  loop.tolerated = session.tolerated;
  loop.flaky = [...session.flaky];
  loop.byProducts = [...site.byProducts];
  loop.verified = site.verified;
  saveHold(site.project, loop);
}
