import { examineLanded } from '../acceptance/landed-tests';
import { everyTime } from '../config/verifier';
import type { Begun } from '../journal/attempt';
import type { Story } from '../plan/plan';
import { type Judged, type Submission, submit } from '../run/iteration';
import type { Run } from '../run/run';
import { verifiersOf } from '../start/choose-verifiers';
import type { Finding } from '../verdict/findings';
import { takeUp } from '../verify/baseline';
import type { Task } from '../verify/task';
import { storyTask } from './story-task';

/** The way by which work from another working tree reaches the branch. Its user lets one story in at a time. */
export class Landing {
  private readonly landed: Story[] = [];

  constructor(private readonly run: Run) {}

  /** How many stories have landed. */
  get count(): number {
    return this.landed.length;
  }

  /** The story on the current head. It must not break the `verify` of one that landed after the first `known`. */
  async takeUp(story: Story, known: number): Promise<Task> {
    const task = {
      ...storyTask(this.run, story),
      gate: everyTime(this.landed.slice(known).flatMap(verifiersOf)),
    };
    await takeUp(this.run, task);
    return task;
  }

  /** Applies the work in the attempt's ref, checks again, and commits it. If it is not accepted, it leaves no trace in the tree. */
  async land(
    task: Task,
    said: Omit<Submission, 'candidate'> & { attempt: Begun },
    findings: Finding[] = [],
  ): Promise<Judged> {
    const { workspace } = this.run;
    const brought = await workspace.bringIn(said.attempt.ref);
    const landing = { ...task, examine: examineLanded(said.tests) };
    const judged = await submit(this.run, landing, {
      ...said,
      candidate: { ...brought, findings },
      isReviewed: true,
    });
    if (judged.verdict.kind !== 'accepted') await workspace.sendBack();
    else if (task.story) this.landed.push(task.story);
    return judged;
  }
}
