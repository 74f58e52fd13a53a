import type { SimpleGit } from 'simple-git';
import { gitFailure } from './run';

/** Runs git's everyday commands, which are off an iteration's path, and turns their failures into ours. */
export async function porcelain<T>(
  folder: string,
  command: string,
  use: (git: SimpleGit) => Promise<T>,
): Promise<T> {
  const { simpleGit } = await import('simple-git');
  try {
    return await use(
      simpleGit({ baseDir: folder, timeout: { block: 10 * 60_000 }, config: ['core.quotepath=false'] }),
    );
  } catch (error) {
    throw gitFailure(command, error instanceof Error ? error.message : String(error));
  }
}
