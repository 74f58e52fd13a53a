import type { SimpleGit } from 'simple-git';
import { Countdown } from '../process/clock';
import { gitProgram } from './program';
import { gitFailure, TIME_LIMIT_MS, withoutHooks } from './run';

/** Runs git's everyday commands, which are off an iteration's path, and turns their failures into ours. */
export async function porcelain<T>(
  folder: string,
  command: string,
  use: (git: SimpleGit) => Promise<T>,
): Promise<T> {
  const { simpleGit } = await import('simple-git');
  const late = new AbortController();
  const limit = new Countdown(TIME_LIMIT_MS, () => late.abort());
  try {
    return await use(
      simpleGit({
        baseDir: folder,
        binary: gitProgram(),
        // Else it refuses a path with a Japanese user name, or with brackets.
        unsafe: { allowUnsafeCustomBinary: true },
        abort: late.signal,
        config: ['core.quotepath=false', ...withoutHooks(command)],
        allowConfig: ['core.hooksPath'],
      }),
    );
  } catch (error) {
    throw gitFailure(command, error instanceof Error ? error.message : String(error));
  } finally {
    limit.cancel();
  }
}
