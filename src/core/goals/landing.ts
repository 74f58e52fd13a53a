import { everyTime } from '../config/verifier';
import { assess, type Assessment } from '../loop/assess';
import { declareBaseline, measure } from '../loop/baseline';
import { bringIn, sendBack } from '../loop/bring-in';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { storyTask, verifiersOf } from '../loop/story-task';
import { takeUp } from '../loop/take-up';
import type { Scene } from '../loop/task';
import type { Story } from '../plan/plan';
import { rejected } from '../verdict/verdict';

/** Work that was accepted in another working tree. */
export interface Arrival {
  /** Holds the work; its parent is the tree on which it was done. */
  ref: string;
  claimed: boolean;
  explanation?: string;
}

/** The queue through which work from elsewhere reaches the branch. Its user lets one story in at a time. */
export class Landing {
  /** The stories that have landed, in order. */
  readonly landed: Story[] = [];

  constructor(
    private readonly session: Session,
    readonly site: Site,
  ) {}

  /** Measures the first baseline, which the other working trees share. */
  async open(): Promise<void> {
    const { session, site } = this;
    if (site.verified) return;
    const results = await measure({ session, site }, everyTime(session.verifiers));
    site.verified = { tree: await site.snapshots.take(), results };
    await declareBaseline({ session, site }, results);
  }

  /** The story on the current head. It must not break the `verify` of one that landed after the first `known`. */
  takeUp(story: Story, known: number): Promise<Scene> {
    const gate = everyTime(this.landed.slice(known).flatMap(verifiersOf));
    return takeUp(this.session, this.site, { ...storyTask(this.site, story), gate });
  }

  /** Applies the work, checks again, and commits it. Work that is not accepted leaves no trace in the tree. */
  async land(scene: Scene, { ref, claimed, explanation }: Arrival): Promise<Assessment> {
    const { task, work } = scene;
    work.explanation = explanation;
    const conflicts = await bringIn(scene, ref);
    const judged: Assessment =
      conflicts.length > 0
        ? {
            verdict: rejected('conflict', conflicts),
            claimed,
            checks: [],
            verifiers: this.session.verifiers,
            findings: [],
          }
        : await task.settle(scene, await assess(scene, claimed));
    if (judged.verdict.kind !== 'accepted') await sendBack(scene);
    else if (task.story) this.landed.push(task.story);
    return judged;
  }
}
