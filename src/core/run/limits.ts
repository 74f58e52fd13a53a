import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { stopRequested } from '../journal/requests';
import { tokenCount } from '../status/wording';
import type { Holder } from '../workspace/checkout';
import type { AgentPool, Reply } from './agent-pool';
import { Stop } from './stop';

const FAILURES_IN_A_ROW = 3;
const DENIALS_IN_A_ROW = 2;
const CRASH_PAUSE_MS = 1000;

/** Counts the iterations, and says when there have been enough. */
export class Limits {
  private failures = 0;
  private denials = 0;

  constructor(
    private readonly config: Config,
    private readonly holder: Holder,
    private readonly agents: AgentPool,
    readonly maxIterations: number,
    private iterations: number,
  ) {}

  /** The number of the next iteration. Throws if there is to be none. */
  next(): number {
    this.holder.signal.throwIfAborted();
    const stop = this.reached();
    if (stop) throw stop;
    return ++this.iterations;
  }

  /** The agent failed having changed nothing. */
  async failed(reply: Reply): Promise<void> {
    if (++this.failures >= FAILURES_IN_A_ROW) throw reply.failure();
    if (reply.outcome.kind !== 'crashed' || this.reached()) return;
    // The CLI may be in the middle of updating itself.
    await this.agents.pause(Date.now() + CRASH_PAUSE_MS * this.failures ** 2, 'crashed');
  }

  /** A call that is repeated costs no iteration, but it may cost money. */
  requireBudget(): void {
    const stop = this.overBudget();
    if (stop) throw stop;
  }

  /** Its work was judged. More attempts will not help an agent that keeps being refused what it needs. */
  judged(reply: Reply, accepted: boolean): void {
    this.failures = 0;
    this.denials = !accepted && reply.denied.length > 0 ? this.denials + 1 : 0;
    if (this.denials >= DENIALS_IN_A_ROW) throw reply.failure();
  }

  private reached(): Stop | undefined {
    if (stopRequested(this.holder.journal.dir, 'after-iteration')) return new Stop('cancelled');
    if (this.iterations >= this.maxIterations) return new Stop('cap');
    return this.overBudget();
  }

  private overBudget(): Stop | undefined {
    const { maxCost, maxTokens = Infinity } = this.config;
    const { dollars: spent = 0, inputTokens = 0, outputTokens = 0 } = this.agents.usage;
    const used = inputTokens + outputTokens;
    if (used >= maxTokens)
      return new Stop(
        'budget',
        t`The run has used ${tokenCount(used)}, and its limit is ${tokenCount(maxTokens)}.`,
      );
    if (maxCost === undefined || spent < maxCost) return undefined;
    return new Stop(
      'budget',
      t`The run has cost $${spent.toFixed(2)} at list price, and its limit is $${maxCost}.`,
    );
  }
}
