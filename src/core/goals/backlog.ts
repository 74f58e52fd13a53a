import { t } from '@vscode/l10n';
import { findStory, perform } from '../actions/perform';
import { RalphError } from '../error';
import { takeActions } from '../journal/requests';
import { abridge } from '../loop/attempt';
import { setAside } from '../loop/park';
import type { Session } from '../loop/session';
import type { Site } from '../loop/site';
import { Stop } from '../loop/stop';
import type { Scene } from '../loop/task';
import { loadWork } from '../loop/work';
import { readyStories } from '../plan/pick';
import type { Story } from '../plan/plan';
import { asideIn } from '../status/stories';
import { listed } from '../text/list';
import { describeReason } from '../verdict/describe';
import type { Verdict } from '../verdict/verdict';
import { finalGate } from './gate';
import { notify } from './notify';
import type { Ending } from './request';

const PARKED_IN_A_ROW = 3;

/** The plan as one run works through it: what is next, what a verdict means for a story, and when it is over. */
export class Backlog {
  parkedInARow = 0;
  reopened = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly site: Site,
    /** The one story that the run is for. */
    private readonly only?: string,
  ) {}

  /** Asking for a story by name is asking to try it again. */
  async open(): Promise<void> {
    const { session, site, only } = this;
    if (only === undefined || !this.aside()(only)) return;
    await perform(session, site, { kind: 'retry', story: only });
  }

  /** Does what the user has asked for meanwhile. One that fails does not end the run. */
  async obey(): Promise<void> {
    const { session, site } = this;
    for (const action of takeActions(site.project.store, site.own.plan ?? '')) {
      try {
        await perform(session, site, action);
      } catch (error) {
        if (!(error instanceof RalphError) || error.code === 'disk') throw error;
        session.journal.warn(`${error.message} ${error.remedy}`);
      }
    }
  }

  /** The story to work on, or with none left how the run ends. The final gate may open one again. */
  async next(): Promise<Story | Ending> {
    for (;;) {
      await this.obey();
      const next = this.ready()[0] ?? (await this.close());
      if (next) return next;
    }
  }

  /** The stories that can be worked on, in order; one with unfinished work comes first. */
  ready(): Story[] {
    const { site, only } = this;
    const ready = readyStories(site.readPlan().stories, this.aside()).filter(
      ({ id }) => only === undefined || id === only,
    );
    if (ready.length > 0 && this.parkedInARow >= PARKED_IN_A_ROW)
      throw new Stop('stuck', t`Three stories in a row were parked.`);
    const unfinished = loadWork(site.project, 'story')?.story;
    const first = ready.find(({ id }) => unfinished?.plan === site.own.plan && unfinished?.id === id);
    return first ? [first, ...ready.filter((story) => story !== first)] : ready;
  }

  /** The user may have closed, skipped or removed a story while it was being worked on. */
  isOpen(id: string): boolean {
    return this.site.readPlan().stories.some((story) => story.id === id && !story.done) && !this.aside()(id);
  }

  /** Sets the story aside if its attempts are over. Returns whether it is still to be worked on. */
  async after({ site, work }: Scene, verdict: Verdict): Promise<boolean> {
    const { session } = this;
    const short = abridge(verdict);
    if (short.kind === 'accepted') {
      this.parkedInARow = 0;
      return false;
    }
    const { reason } = short;
    if (short.kind === 'rejected' && reason.code !== 'blocked' && work.attempts < session.config.maxAttempts)
      return true;
    const state = short.kind === 'review' ? 'review' : 'parked';
    this.parkedInARow = state === 'parked' ? this.parkedInARow + 1 : 0;
    await setAside(session.journal, site, work, { state, reason });
    await notify(
      session,
      { root: this.site.project.root, tag: site.tag },
      state,
      `${work.story?.id ?? ''}: ${describeReason(reason.code)}`,
    );
    return false;
  }

  /** With no story ready: how the run ends, or undefined if the final gate has opened a story again. */
  async close(): Promise<Ending | undefined> {
    const { session, site, only } = this;
    const aside = this.aside();
    const left = site.readPlan().stories.filter(({ id, done }) => !done && aside(id) !== 'skipped');
    if (only !== undefined && left.length > 0) return this.endingOf(findStory(site.readPlan(), only), left);

    // A run for one story opens no other.
    const spared = only === undefined ? this.reopened : new Set(site.readPlan().stories.map(({ id }) => id));
    const gate = await finalGate(session, site, spared);
    if (gate === 'reopened') return undefined;
    if (left.length > 0)
      return { outcome: 'stuck', detail: t`These stories are left: ${listed(left.map(({ id }) => id))}` };
    if (gate === 'red') return { outcome: 'stuck', detail: t`No story is open, but the final gate is red.` };
    return { outcome: 'complete', unverified: gate === 'unverified' };
  }

  private endingOf(story: Story, left: Story[]): Ending {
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

  private aside(): ReturnType<typeof asideIn> {
    return asideIn(this.site.readPlan(), this.site.own.plan ?? '', this.session.journal.ledger);
  }
}
