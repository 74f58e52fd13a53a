import { stillApplies } from '../../loop/absorb';
import type { Run } from '../../loop/limits';
import { shelve } from '../../loop/park';
import type { Site } from '../../loop/site';
import { Stop } from '../../loop/stop';
import { loadWork } from '../../loop/work';
import type { Story } from '../../plan/plan';
import type { Backlog } from '../backlog';
import { Landing } from '../landing';
import type { Ending } from '../request';
import { requireCheckout } from '../worktree';
import { Assignment, type Yard } from './assignment';
import { Job, retireJobs } from './job';
import { Turnstile } from './turnstile';

/** Gives each ready story a worktree, up to `count` at once. */
export async function runInParallel(run: Run, site: Site, backlog: Backlog, count: number): Promise<Ending> {
  const { session } = run;
  await requireCheckout(site.project, site.own.plan);
  // What an earlier run left in the user's folder would otherwise go to every job.
  const leftovers = loadWork(site.project, 'story');
  if (leftovers && (await stillApplies(site, leftovers))) {
    site.snapshots.shield(leftovers.shielded);
    await shelve(session.journal, site, leftovers);
  }
  const halted = new AbortController();
  session.signal = AbortSignal.any([session.signal, halted.signal]);
  const yard: Yard = {
    run,
    backlog,
    landing: new Landing(session, site),
    turnstile: new Turnstile(),
    halt: (reason) => halted.abort(reason),
  };
  const scheduler = new Scheduler(yard, count);
  try {
    for (;;) {
      await scheduler.drain();
      const ending = await backlog.close();
      if (ending) return ending;
    }
  } finally {
    await retireJobs(session, site);
  }
}

class Scheduler {
  private readonly running = new Map<string, Promise<void>>();
  private readonly idle: Job[] = [];
  private created = 0;
  /** A limit that was reached. The iterations under way still finish. */
  private stop: Stop | undefined;

  constructor(
    private readonly yard: Yard,
    private readonly count: number,
  ) {}

  /** Works until no story is ready and every job has ended. */
  async drain(): Promise<void> {
    const { run } = this.yard;
    for (;;) {
      await this.fill().catch((error: unknown) => this.fail(error));
      if (this.running.size === 0) break;
      await Promise.race(this.running.values());
    }
    run.session.signal.throwIfAborted();
    if (this.stop) throw this.stop;
  }

  private async fill(): Promise<void> {
    const { run, backlog, landing, turnstile } = this.yard;
    while (!this.stop && this.running.size < this.count) {
      const story = await turnstile.pass(async () => {
        run.session.signal.throwIfAborted();
        await backlog.obey();
        const next = backlog.ready().find(({ id }) => !this.running.has(id));
        if (next) await landing.open();
        return next;
      });
      if (!story) return;
      const iteration = run.limits.next();
      this.start(
        this.idle.pop() ?? (await Job.create(run.session, landing.site, ++this.created)),
        story,
        iteration,
      );
    }
  }

  private start(job: Job, story: Story, iteration: number): void {
    const done = new Assignment(this.yard, job, story)
      .run(iteration)
      .then(() => void this.idle.push(job))
      .catch((error: unknown) => this.fail(error))
      .finally(() => this.running.delete(story.id));
    this.running.set(story.id, done);
  }

  private fail(error: unknown): void {
    if (error instanceof Stop) this.stop ??= error;
    else this.yard.halt(error);
  }
}
