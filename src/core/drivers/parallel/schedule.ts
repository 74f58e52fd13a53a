import { t } from '@vscode/l10n';
import { RalphError } from '../../error';
import { requireCheckout } from '../../git/require-state';
import { Mutex } from '../../process/mutex';
import type { Run } from '../../run/run';
import { Stop } from '../../run/stop';
import type { End } from '../../start/request';
import { listed } from '../../text/list';
import { measureProject } from '../../verify/baseline';
import { Landing } from '../landing';
import type { StoryQueue } from '../story-queue';
import { Job } from './job';

/** Gives each ready story a worktree, up to `count` at once. */
export async function runInParallel(run: Run, queue: StoryQueue, count: number): Promise<End> {
  const { workspace } = run;
  await requireCheckout(workspace.project);
  if (workspace.submodules.length > 0) {
    throw new RalphError(
      'usage',
      t`Work in a submodule cannot leave a job's worktree, and this repository has one: ${listed(workspace.submodules)}`,
      t`Start the loop without --jobs.`,
    );
  }
  // What an earlier run left in the user's folder would otherwise go to every job.
  await workspace.shelve();
  const scheduler = new Scheduler(run, queue, count);
  try {
    for (;;) {
      await scheduler.drain();
      const end = await queue.close();
      if (end) return end;
    }
  } finally {
    await workspace.retireJobs();
  }
}

class Scheduler {
  private readonly running = new Map<string, Promise<void>>();
  private readonly idle: Job[] = [];
  private readonly mutex = new Mutex();
  private readonly landing: Landing;
  private created = 0;
  /** A limit that was reached. The iterations under way still finish. */
  private limit: Stop | undefined;

  constructor(
    private readonly run: Run,
    private readonly queue: StoryQueue,
    private readonly count: number,
  ) {
    this.landing = new Landing(run);
  }

  /** Works until no story is ready and every job has ended. */
  async drain(): Promise<void> {
    for (;;) {
      await this.fill().catch((error: unknown) => this.fail(error));
      if (this.running.size === 0) break;
      await Promise.race(this.running.values());
    }
    this.run.signal.throwIfAborted();
    if (this.limit) throw this.limit;
  }

  private async fill(): Promise<void> {
    const { run, queue, landing, mutex } = this;
    while (!this.limit && this.running.size < this.count) {
      const story = await mutex.run(async () => {
        run.signal.throwIfAborted();
        await queue.doQueuedActions();
        const next = (await queue.ready()).find(({ id }) => !this.running.has(id));
        // The jobs share the first baseline.
        if (next) await measureProject(run);
        return next;
      });
      if (!story) return;
      const iteration = run.limits.next();
      const job =
        this.idle.pop() ??
        new Job(run, await run.workspace.createJob(++this.created, run.config.copy), queue, landing, mutex);
      const done = job
        .workOn(story, iteration)
        .then(() => void this.idle.push(job))
        .catch((error: unknown) => this.fail(error))
        .finally(() => this.running.delete(story.id));
      this.running.set(story.id, done);
    }
  }

  private fail(error: unknown): void {
    if (error instanceof Stop) this.limit ??= error;
    else this.run.stop(error);
  }
}
