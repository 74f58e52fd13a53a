import { RalphError } from '../../error';
import { findRepository, projectAt } from '../../git/project';
import { findProject, latestRuns } from '../../journal/locate';
import { requestStop } from '../../journal/requests';
import { waitForRunner } from '../../journal/wait-for-runner';
import { withTree } from '../../run/lifecycle';
import { endChat, loadSuspended } from '../../run/suspended';
import { isLive, RunFollower } from '../../status/runs';
import type { RunStatus } from '../../status/status';

/** Stops the repository's live runs, waits until they have stopped, and returns them. */
export async function cancelRuns(
  cwd: string,
  options: { afterIteration?: boolean; run?: string } = {},
): Promise<RunStatus[]> {
  const followers = latestRuns(findProject(cwd)).map((place) => new RunFollower(place));
  const stopped = await Promise.all(
    followers.map(async (follower) => {
      const run = follower.read();
      if (!run || (options.run !== undefined && run.id !== options.run)) return [];
      const live = isLive(run) || run.stalled === true;
      if (live) requestStop(run.dir, options.afterIteration ? 'after-iteration' : 'now');
      if (!options.afterIteration) await waitForRunner(follower.place.treeStore, run.id);
      if (!options.afterIteration && live && run.chat !== undefined) await cancelChat(follower, run);
      return live || (run.orphans && !options.afterIteration) ? [follower.read() ?? run] : [];
    }),
  );
  return stopped.flat();
}

/** Between its steps a chat loop has no process that could end it. */
async function cancelChat(follower: RunFollower, run: RunStatus): Promise<void> {
  const { id, root } = run;
  const repository = findRepository(root);
  if (!repository || loadSuspended(projectAt(repository, root))?.run !== id) return;
  const end = (): Promise<void> =>
    withTree(
      { cwd: root },
      { signal: new AbortController().signal, onEntry: () => undefined },
      async (tree) => {
        if (loadSuspended(tree.project)?.run === id) await endChat(tree, { outcome: 'cancelled' });
      },
    );
  await end().catch(async (error: unknown) => {
    if (!(error instanceof RalphError) || error.code !== 'busy') throw error;
    // A hook has begun just now. It sees the request, and ends the loop itself.
    await waitForRunner(follower.place.treeStore, run.id);
    await end();
  });
}
