import type { Assessment } from '../../loop/assess';
import { attemptRef } from '../../loop/attempt';
import { bringBack, bringIn } from '../../loop/bring-in';
import { iterate, type Iteration } from '../../loop/iterate';
import type { Run } from '../../loop/limits';
import { shelve } from '../../loop/park';
import { storyTask } from '../../loop/story-task';
import { takeUp } from '../../loop/take-up';
import type { Scene, Task } from '../../loop/task';
import { dropWork, saveWork } from '../../loop/work';
import type { Story } from '../../plan/plan';
import { rejected } from '../../verdict/verdict';
import type { Backlog } from '../backlog';
import type { Landing } from '../landing';
import type { Job } from './job';
import type { Turnstile } from './turnstile';

/** What the jobs of a run share. Whoever touches the main tree goes through `turnstile`. */
export interface Yard {
  run: Run;
  backlog: Backlog;
  landing: Landing;
  turnstile: Turnstile;
  /** Stops every job. */
  halt(reason: unknown): void;
}

/** One story in one job, until it has landed or is set aside. The iteration is the usual one: only its last step differs. */
export class Assignment {
  private readonly task: Task;
  /** How many stories had landed when the job last took the main tree's files. */
  private known = 0;
  /** Set from the start of a landing until its verdict is recorded, which is what completes the commit. */
  private leave: (() => void) | undefined;

  constructor(
    private readonly yard: Yard,
    private readonly job: Job,
    private readonly story: Story,
  ) {
    this.task = {
      ...storyTask(job.site, story),
      settle: (scene, assessment) => this.land(scene, assessment),
    };
  }

  /** `first` is the number of its first iteration. */
  async run(first: number): Promise<void> {
    const { job, story, task } = this;
    const { run, backlog, turnstile } = this.yard;
    await this.sync();
    await job.prove();
    for (let iteration = first; ; iteration = run.limits.next()) {
      const scene = { ...(await takeUp(run.session, job.site, task)), iteration };
      await bringBack(scene);
      const { result, queued } = await this.iterate(scene);
      const landed = result?.verdict.kind === 'accepted';
      if (landed) dropWork(job.site.project, 'story');
      await turnstile.pass(() => this.catchUp());

      if (!landed && !backlog.isOpen(story.id)) return shelve(run.session.journal, job.site, scene.work);
      if (result && !(await backlog.after(scene, result.verdict))) return;
      if (queued) await this.startOver(scene);
    }
  }

  /** `queued` says that the work got as far as the landing queue. */
  private async iterate(scene: Scene): Promise<{ result?: Iteration; queued: boolean }> {
    try {
      const result = await iterate(this.yard.run, scene);
      return { result, queued: this.leave !== undefined };
    } catch (error) {
      // The main tree may be in the middle of a step, so nobody else is to land before it is mended.
      if (this.leave) this.yard.halt(error);
      throw error;
    } finally {
      this.leave?.();
      this.leave = undefined;
    }
  }

  private async land(scene: Scene, assessment: Assessment): Promise<Assessment> {
    const { backlog, landing, turnstile } = this.yard;
    const { verdict, claimed, findings } = assessment;
    if (verdict.kind !== 'accepted') return assessment;
    this.leave = await turnstile.enter();
    scene.session.signal.throwIfAborted();
    await this.catchUp();
    if (!backlog.isOpen(this.story.id)) return { ...assessment, verdict: rejected('conflict') };

    const there = { ...(await landing.takeUp(this.story, this.known)), iteration: scene.iteration };
    const landed = await landing.land(there, {
      ref: attemptRef(scene),
      claimed,
      explanation: scene.work.explanation,
    });
    return {
      ...landed,
      findings: [...landed.findings, ...findings.filter(({ kind }) => kind === 'put-back')],
    };
  }

  /** The user's actions, and the notes of both trees. The turnstile must be held. */
  private async catchUp(): Promise<void> {
    await this.yard.backlog.obey();
    this.job.exchangeNotes();
  }

  private sync(): Promise<void> {
    return this.yard.turnstile.pass(() => {
      this.known = this.yard.landing.landed.length;
      return this.job.sync();
    });
  }

  /** Work that did not land gets its next attempt on the new head, where it is applied again unless it conflicts. */
  private async startOver(scene: Scene): Promise<void> {
    const { attempts, feedback, explanation } = scene.work;
    await this.sync();
    const next = await takeUp(scene.session, scene.site, scene.task);
    saveWork(scene.site.project, Object.assign(next.work, { attempts, feedback, explanation }));
    await bringIn(next, attemptRef(scene));
  }
}
