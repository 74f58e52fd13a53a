import { t } from '@vscode/l10n';
import { checkGoal } from '../acceptance/check-goal';
import { RalphError } from '../error';
import { abridge } from '../journal/attempt';
import { keptWork } from '../journal/events';
import { queuedActions, takeActions } from '../journal/requests';
import { settledSaves } from '../journal/saves';
import { findStory } from '../plan/find-story';
import { readyStories } from '../plan/pick';
import type { Story } from '../plan/plan';
import { notify } from '../process/notify';
import type { Judged } from '../run/iteration';
import type { Run } from '../run/run';
import { Stop } from '../run/stop';
import type { End } from '../start/request';
import { type Aside, asideIn } from '../status/stories';
import { listed } from '../text/list';
import { describeReason } from '../verdict/reasons';
import type { Workspace } from '../workspace/workspace';
import { perform } from './actions/perform';
import { finalGate } from './final-gate';

const PARKED_IN_A_ROW = 3;

/** It is plain JSON, so that a chat loop can keep it between its processes. */
export interface QueueMemory {
  parkedInARow: number;
  /** The stories that the final gate has opened again. */
  reopened: string[];
  goalChecks?: number;
}

/** The plan as one run works through it: what is next, what a verdict means for a story, and when it is over. */
export class StoryQueue {
  constructor(
    private readonly run: Run,
    /** The one story that the run is for. */
    private readonly only?: string,
    private readonly memory: QueueMemory = { parkedInARow: 0, reopened: [] },
  ) {}

  /** Asking for a story by name is asking to try it again. */
  async open(): Promise<void> {
    const { run, only } = this;
    if (only !== undefined && this.aside()(only)) await perform(run, { kind: 'retry', story: only });
  }

  /** Does what the user has asked for meanwhile. One that fails does not end the run. */
  async doQueuedActions(): Promise<void> {
    const { journal, workspace } = this.run;
    for (const action of takeActions(workspace.project.store, workspace.own.paths.plan ?? '')) {
      try {
        await perform(this.run, action);
      } catch (error) {
        if (!(error instanceof RalphError) || error.code === 'disk') throw error;
        journal.warn(`${error.message} ${error.remedy}`);
      }
    }
  }

  /** The story to work on, or with none left how the run ends. The final gate may open one again. */
  async next(): Promise<Story | End> {
    for (;;) {
      await this.doQueuedActions();
      const next = (await this.ready())[0] ?? (await this.close());
      if (next) return next;
    }
  }

  /** The stories that can be worked on, in order; one with unfinished work comes first. */
  async ready(): Promise<Story[]> {
    const { only } = this;
    const { workspace } = this.run;
    const unfinished = await workspace.unfinishedStory();
    await settledSaves(workspace.project);
    const ready = readyStories(this.stories, this.aside(), only);
    if (ready.length > 0 && this.memory.parkedInARow >= PARKED_IN_A_ROW)
      throw new Stop('stuck', t`Three stories in a row were parked.`);
    const first = ready.find(
      ({ id }) => unfinished?.plan === workspace.own.paths.plan && unfinished?.id === id,
    );
    return first ? [first, ...ready.filter((story) => story !== first)] : ready;
  }

  /** The user may have closed, skipped or removed a story while it was being worked on. */
  isOpen(id: string): boolean {
    return this.stories.some((story) => story.id === id && !story.done) && !this.aside()(id);
  }

  /** Sets the story aside, out of `workspace`, if its attempts are over. Returns whether it is still to be worked on. */
  async after(workspace: Workspace, story: Story, { verdict, notes }: Judged): Promise<boolean> {
    const { run, memory } = this;
    const short = abridge(verdict);
    if (short.kind === 'accepted') {
      memory.parkedInARow = 0;
      return false;
    }
    const { reason } = short;
    if (short.kind === 'rejected' && reason.code !== 'blocked' && notes.attempts < run.config.maxAttempts)
      return true;
    const state = short.kind === 'review' ? 'review' : 'parked';
    memory.parkedInARow = state === 'parked' ? memory.parkedInARow + 1 : 0;
    const key = (await workspace.unfinishedStory()) ?? workspace.own.keyOf(story);
    const standing = run.journal.ledger.standing(key);
    // Work that the agent calls done already is not the earlier work that it was asked to do again.
    const shown = state === 'parked' ? keptWork(standing) : undefined;
    const note = reason.code === 'blocked' && standing?.state === 'open' ? standing.note : undefined;
    await workspace.park(key, { state, reason, shown, note, verifiers: run.checker.verifiers });
    await notify(run, run.workspace.project.root, state, `${story.id}: ${describeReason(reason.code)}`);
    return false;
  }

  /** With no story ready: how the run ends, or undefined if the final gate or the goal check has opened one. */
  async close(): Promise<End | undefined> {
    const { run, only, stories, memory } = this;
    const aside = this.aside();
    const left = stories.filter(({ id, done }) => !done && aside(id) !== 'skipped');
    if (only !== undefined && left.length > 0)
      return this.endingOf(findStory(run.workspace.own.readPlan(), only), left);

    // A run for one story opens no other.
    const gate = await finalGate(run, only === undefined ? memory.reopened : stories.map(({ id }) => id));
    memory.reopened.push(...gate.reopened);
    // The user may have answered or added a story while the gate ran.
    const { project, own } = run.workspace;
    const queued = queuedActions(project.store, own.paths.plan ?? '');
    if (gate.reopened.length + queued.length + (await this.ready()).length > 0) return undefined;
    if (left.length > 0)
      return { outcome: 'stuck', detail: t`These stories are left: ${listed(left.map(({ id }) => id))}` };
    if (gate.state === 'red')
      return { outcome: 'stuck', detail: t`No story is open, but the final gate is red.` };
    const complete: End = { outcome: 'complete', unverified: gate.state === 'unverified' };
    if (!run.config.goalCheck || only !== undefined) return complete;
    return checkGoal(run, (memory.goalChecks = (memory.goalChecks ?? 0) + 1), complete);
  }

  private get stories(): readonly Story[] {
    return this.run.workspace.own.readPlan().stories;
  }

  private endingOf(story: Story, left: Story[]): End {
    if (story.done)
      return { outcome: 'complete', detail: t`Story ${story.id} is done. Stories left: ${left.length}` };
    const needed = left.map(({ id }) => id).filter((id) => story.dependsOn.includes(id));
    const waits = needed.length > 0 && !this.aside()(story.id);
    return {
      outcome: 'stuck',
      detail: waits
        ? t`Story ${story.id} depends on ${listed(needed)}, which must be done first.`
        : undefined,
    };
  }

  private aside(): Aside {
    const {
      journal,
      workspace: { own },
    } = this.run;
    return asideIn(own.readPlan(), (story) => journal.ledger.standing(own.keyOf(story)));
  }
}
