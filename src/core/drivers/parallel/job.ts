import { t } from '@vscode/l10n';
import { writeTestsFirst } from '../../acceptance/write-tests';
import { RalphError } from '../../error';
import { attemptRef, type Begun } from '../../journal/attempt';
import type { Story } from '../../plan/plan';
import type { Mutex } from '../../process/mutex';
import { iterate, type Judged, type Submission } from '../../run/iteration';
import type { Run } from '../../run/run';
import { oneLine } from '../../text/plain';
import { findResult, labelOf } from '../../verdict/results/problems';
import { takeUp } from '../../verify/baseline';
import { findingsIn } from '../../verify/gather-facts';
import { setUpOnce } from '../../verify/run-setup';
import type { Workspace } from '../../workspace/workspace';
import type { Landing } from '../landing';
import type { StoryQueue } from '../story-queue';
import { storyTask } from '../story-task';

/** A worktree in which stories are worked on one after another. Only its work leaves it, by landing in the main tree. */
export class Job {
  private readonly run: Run;
  private isSetUp = false;
  /** How many stories had landed when it last took the main tree's files. */
  private known = 0;

  /** Whoever touches the `main` tree holds `mutex`. */
  constructor(
    private readonly main: Run,
    workspace: Workspace,
    private readonly queue: StoryQueue,
    private readonly landing: Landing,
    private readonly mutex: Mutex,
  ) {
    this.run = { ...main, workspace, checker: main.checker.at(undefined, workspace) };
  }

  /** Works on the story until it has landed or is set aside. `first` is the number of its first iteration. */
  async workOn(story: Story, first: number): Promise<void> {
    const { run, queue, mutex } = this;
    await this.sync();
    await this.setUp();
    const task = storyTask(run, story);
    for (let iteration = first; ; iteration = run.limits.next()) {
      let queued = false as boolean;
      const judged = await iterate(run, task, iteration, writeTestsFirst, (submission) => {
        queued = true;
        return mutex.run(() => this.land(story, submission));
      });
      const landed = judged?.verdict.kind === 'accepted';
      if (landed) await run.workspace.forget();
      await mutex.run(() => this.catchUp());

      if (!landed && !queue.isOpen(story.id)) return run.workspace.shelve();
      if (judged && queued && !landed) await run.workspace.note({ passed: undefined });
      if (judged && !(await queue.after(run.workspace, story, judged))) return;
      if (!judged || !queued) continue;
      // Work that did not land gets its next attempt on the new head, where it is applied again unless it conflicts.
      const { tests } = run.workspace.notes;
      await this.sync();
      await takeUp(run, task);
      await run.workspace.note({ ...judged.notes, tests });
      await run.workspace.bringIn(attemptRef(run.journal, iteration));
    }
  }

  private async land(story: Story, submission: Submission & { attempt: Begun }): Promise<Judged | undefined> {
    const { main, landing } = this;
    try {
      main.signal.throwIfAborted();
      await this.catchUp();
      if (!this.queue.isOpen(story.id)) return undefined;
      const task = await landing.takeUp(story, this.known);
      await main.workspace.note({ attempts: this.run.workspace.notes.attempts });
      const { findings, uncommittable } = submission.candidate;
      return await landing.land(task, submission, findingsIn({ findings, uncommittable }));
    } catch (error) {
      // The main tree may be in the middle of a step, so nobody else is to land before it is mended.
      main.stop(error);
      throw error;
    }
  }

  /** The user's actions, and the notes of both trees. The mutex must be held. */
  private async catchUp(): Promise<void> {
    await this.queue.doQueuedActions();
    this.run.workspace.exchangeNotesWith(this.main.workspace);
  }

  private sync(): Promise<void> {
    return this.mutex.run(() => {
      this.known = this.landing.count;
      return this.run.workspace.syncWith(this.main.workspace);
    });
  }

  /** At its first use. A verifier that works only in the user's folder would fail every story here. */
  private async setUp(): Promise<void> {
    const { config, workspace, checker } = this.run;
    if (this.isSetUp) return;
    const expected = workspace.memory.verified?.results ?? [];
    await setUpOnce(config, this.run, workspace.project);
    const results = await checker.measure(expected.map(({ verifier }) => verifier));
    const failing = results.find((result) => {
      const there = findResult(expected, labelOf(result))?.state;
      return result.state !== there && (there === 'green' || result.state === 'missing');
    });
    if (failing) {
      throw new RalphError(
        'verifier',
        t`${labelOf(failing)} works in your folder, but not in a fresh worktree: ${oneLine(failing.tail.slice(-400), 400)}`,
        t`In .ralph/config.json, set "setup" (such as "npm ci"), and list the ignored files that it needs under "copy".`,
      );
    }
    await workspace.noteBaseline(results);
    this.isSetUp = true;
  }
}
