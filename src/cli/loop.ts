import type { Config } from '../core/config/config';
import type { RunRequest } from '../core/goals/request';
import { runLoop } from '../core/goals/run';
import { EXIT_CODES } from './exit';
import type { Options } from './options';
import { watched } from './screen';
import type { Call } from './table';

/** The options that override the configuration. One that was not given overrides nothing. */
export function flagsOf({
  agent,
  model,
  maxIterations,
  maxHours,
  maxCost,
  verify,
}: Options): Partial<Config> {
  const verifiers = verify?.map((run) => ({ run }));
  const flags: Partial<Config> = { agent, model, maxIterations, maxHours, maxCost, verifiers };
  return Object.fromEntries(Object.entries<unknown>(flags).filter(([, value]) => value !== undefined));
}

/** Runs a loop to its end on the screen, and gives the exit code. */
export function loop({ cwd, settings, options }: Call, goal: RunRequest['goal']): Promise<number> {
  const { plan: planFile, commit, worktree } = options;
  const request = { cwd, goal, planFile, flags: flagsOf(options), settings, commit, worktree };
  return watched(
    async (screen, signal) => EXIT_CODES[await runLoop(request, { signal, onEntry: screen.show })],
  );
}
