import v8 from 'node:v8';
import { flagsOf, runLoop, type RunRequest } from '../core/api';
import type { Call } from './call';
import { EXIT_CODES } from './exit';
import { watched } from './screen';

/** Runs a loop to its end on the screen, and gives the exit code. */
export function loop({ cwd, settings, options }: Call, goal: RunRequest['goal']): Promise<number> {
  // Starting a process copies the page tables of this one, so a small heap makes each of them quicker.
  v8.setFlagsFromString('--semi-space-growth-factor=1');
  const { plan: planFile, commit, worktree } = options;
  const request = { cwd, goal, planFile, flags: flagsOf(options), settings, commit, worktree };
  return watched(
    async (screen, signal) => EXIT_CODES[await runLoop(request, { signal, onEntry: screen.show })],
  );
}
