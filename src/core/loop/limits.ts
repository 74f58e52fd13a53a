import { t } from '@vscode/l10n';
import { agentFailure } from '../agents/failure';
import type { AgentReply } from '../agents/reply';
import type { Agent } from '../agents/resolve';
import { stopRequested } from '../journal/requests';
import type { Crew } from './crew';
import type { Session } from './session';
import { Stop } from './stop';

const FAILURES_IN_A_ROW = 3;
const DENIALS_IN_A_ROW = 2;
const OUTAGE_PAUSE_MS = 5000;

/** Counts the iterations, and says when there have been enough. */
export class Limits {
  private failures = 0;
  private denials = 0;

  constructor(
    private readonly session: Session,
    private readonly crew: Crew,
    readonly maxIterations: number,
    private iterations = 0,
  ) {}

  /** Why no further iteration may begin, if so. */
  reached(): Stop | undefined {
    const { config, journal } = this.session;
    const spent = this.crew.usage.dollars ?? 0;
    if (stopRequested(journal.dir, 'after-iteration')) return new Stop('cancelled');
    if (this.iterations >= this.maxIterations) return new Stop('cap');
    if (config.maxCost === undefined || spent < config.maxCost) return undefined;
    return new Stop(
      'budget',
      t`The run has cost $${spent.toFixed(2)} at list price, and its limit is $${config.maxCost}.`,
    );
  }

  /** The number of the next iteration. Throws if there is to be none. */
  next(): number {
    this.session.signal.throwIfAborted();
    const stop = this.reached();
    if (stop) throw stop;
    return ++this.iterations;
  }

  /** The agent failed having changed nothing. */
  async failed(reply: AgentReply & { agent: Agent }): Promise<void> {
    if (++this.failures >= FAILURES_IN_A_ROW)
      throw agentFailure(reply.agent, reply, this.session.config.permissions);
    if (reply.outcome.kind !== 'unavailable' || this.reached()) return;
    await this.crew.pause(Date.now() + OUTAGE_PAUSE_MS * this.failures ** 2, 'unavailable');
  }

  /** Its work was judged. More attempts will not help an agent that keeps being refused what it needs. */
  judged(reply: AgentReply & { agent: Agent }, accepted: boolean): void {
    this.failures = 0;
    this.denials = !accepted && reply.denied.length > 0 ? this.denials + 1 : 0;
    if (this.denials >= DENIALS_IN_A_ROW)
      throw agentFailure(reply.agent, reply, this.session.config.permissions);
  }
}

/** All that the iterations of one run share. */
export interface Run {
  session: Session;
  crew: Crew;
  limits: Limits;
}
