import { attemptRef } from '../../loop/attempt';
import { bringBack, bringIn } from '../../loop/bring-in';
import { iterate } from '../../loop/iterate';
import type { Run } from '../../loop/limits';
import { shelve } from '../../loop/park';
import { storyTask } from '../../loop/story-task';
import { takeUp } from '../../loop/take-up';
import type { Scene, Task } from '../../loop/task';
import { dropWork, saveWork } from '../../loop/work';
import type { Story } from '../../plan/plan';
import { rejected } from '../../verdict/judge';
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

/** Works on one story until it has landed or is set aside. `first` is the number of its first iteration. */
export async function workOn(yard: Yard, job: Job, story: Story, first: number): Promise<void> {
  const { run, backlog, landing, turnstile } = yard;
  const { session } = run;
  const isWanted = (): boolean => backlog.isOpen(story.id);
  let known = 0;
  const sync = (): Promise<void> =>
    turnstile.pass(async () => {
      known = landing.landed.length;
      await job.sync();
    });

  // Held from the landing until its verdict is recorded, which is what completes the commit.
  let leave: (() => void) | undefined;
  const task: Task = {
    ...storyTask(job.site, story),
    async settle(scene, assessment) {
      if (assessment.verdict.kind !== 'accepted') return assessment;
      leave = await turnstile.enter();
      session.signal.throwIfAborted();
      await backlog.obey();
      if (!isWanted()) return { ...assessment, verdict: rejected('conflict') };
      job.exchangeNotes();
      const arrival = {
        ref: attemptRef(scene),
        claimed: assessment.claimed,
        explanation: scene.work.explanation,
      };
      const landed = await landing.land(
        { ...(await landing.takeUp(story, known)), iteration: scene.iteration },
        arrival,
      );
      return {
        ...landed,
        findings: [...landed.findings, ...assessment.findings.filter(({ kind }) => kind === 'put-back')],
      };
    },
  };

  await sync();
  await job.prove();
  for (let iteration = first; ; iteration = run.limits.next()) {
    const scene = { ...(await takeUp(session, job.site, task)), iteration };
    await bringBack(scene);
    leave = undefined;
    const result = await iterate(run, scene)
      .catch((error: unknown) => {
        // The main tree may be in the middle of a step, so nobody else is to land before it is mended.
        if (leave) yard.halt(error);
        throw error;
      })
      .finally(() => leave?.());
    const bounced = (leave as (() => void) | undefined) !== undefined;

    if (result?.verdict.kind === 'accepted') dropWork(job.site.project, 'story');
    await turnstile.pass(async () => {
      await backlog.obey();
      job.exchangeNotes();
    });
    if (result?.verdict.kind !== 'accepted' && !isWanted())
      return shelve(session.journal, job.site, scene.work);
    if (result && !(await backlog.after(scene, result.verdict))) return;
    if (bounced) await startOver(scene, sync);
  }
}

/** Work that did not land gets its next attempt on the new head, where it is applied again unless it conflicts. */
async function startOver(scene: Scene, sync: () => Promise<void>): Promise<void> {
  const { attempts, feedback, explanation } = scene.work;
  await sync();
  const next = await takeUp(scene.session, scene.site, scene.task);
  saveWork(scene.site.project, Object.assign(next.work, { attempts, feedback, explanation }));
  await bringIn(next, attemptRef(scene));
}
