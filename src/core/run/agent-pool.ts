import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { agentFailure } from '../agents/failure';
import type { AgentReply, Usage } from '../agents/reply';
import type { Agent } from '../agents/resolve';
import { runAgent } from '../agents/run';
import { addUsage } from '../agents/usage';
import type { Config, Verifier } from '../config/config';
import { RalphError } from '../error';
import type { Story } from '../plan/plan';
import type { Holder } from '../workspace/checkout';
import type { Agents, ChosenAgent } from './resolve-agents';

export interface AgentCall {
  role: 'work' | 'review';
  prompt: string;
  log: string;
  root: string;
  iteration: number;
  /** The story, and which attempt at it this is. */
  story?: Story;
  attempt: number;
  verifiers: Verifier[];
}

export type Reply = AgentReply & { agent: Agent; acted: boolean };

const WAIT_LIMIT_MS = 8 * 3_600_000;
const FIRST_WAIT_MS = 2000;
const LONGEST_BLIND_WAIT_MS = 15 * 60_000;
const ACTIONS_RECORDED = 2000;

/** The run's agents: who is called, what that has cost, and what happens at a usage limit. */
export class AgentPool {
  private spent: Usage = {};
  private waited = 0;
  private waitingUntil = 0;
  private limitsInARow = 0;
  private conversation: { agent: Agent; id: string } | undefined;
  /** Until when each agent is out of usage. */
  private readonly limited = new Map<Agent, number>();

  /** `chosen` is unset where the work comes from elsewhere, and nobody reviews it. */
  constructor(
    private readonly config: Config,
    private readonly holder: Holder,
    private readonly chosen: Agents | undefined,
    private readonly keepConversation = false,
  ) {}

  get usage(): Usage {
    return this.spent;
  }

  get hasReviewer(): boolean {
    return this.chosen?.reviewer !== undefined;
  }

  async call(call: AgentCall): Promise<Reply> {
    const { config } = this;
    const { journal, signal, tag } = this.holder;
    const { role, prompt, log, root, iteration, story, attempt, verifiers } = call;
    const { agent, model, args } = this.choose(call);
    const started = Date.now();
    let actions = 0;
    const reply = await runAgent(agent, {
      role,
      prompt,
      root,
      log,
      model,
      args,
      permissions: config.permissions,
      commands: verifiers.flatMap((verifier) => ('run' in verifier ? [verifier.run] : [])),
      session: role === 'work' && this.conversation?.agent === agent ? this.conversation.id : undefined,
      iteration,
      story: story && { id: story.id, attempt },
      timeoutSeconds: config.agentTimeoutSeconds,
      idleTimeoutSeconds: config.idleTimeoutSeconds,
      tag,
      signal,
      onAction(action) {
        if (actions++ < ACTIONS_RECORDED) journal.record({ type: 'agent-acted', iteration, action });
      },
    });
    const { outcome, usage, session } = reply;
    if (this.keepConversation && role === 'work' && session) this.conversation = { agent, id: session };
    if (outcome.kind !== 'usage-limit') this.limitsInARow = 0;
    this.spent = addUsage(this.spent, usage);
    if (!signal.aborted)
      journal.record({
        type: 'agent-ended',
        iteration,
        outcome: outcome.kind,
        usage,
        ms: Date.now() - started,
      });
    return { ...reply, agent, acted: actions > 0 };
  }

  /** Whether to call again: true once a usage limit is over, or another agent can take over. Throws what no retry cures. */
  async waitOutLimit(reply: Reply, role: AgentCall['role']): Promise<boolean> {
    const { agent, outcome } = reply;
    this.holder.signal.throwIfAborted();
    if (['logged-out', 'unknown-model', 'refused'].includes(outcome.kind))
      throw agentFailure(agent, reply, this.config.permissions);
    if (outcome.kind !== 'usage-limit') return false;

    const { worker, fallback, reviewer } = this.agents;
    const blind = Math.min(FIRST_WAIT_MS * 2 ** this.limitsInARow++, LONGEST_BLIND_WAIT_MS);
    const stated =
      outcome.resetsAt !== undefined && outcome.resetsAt > Date.now() ? outcome.resetsAt : undefined;
    const replaceable = fallback && !(role === 'review' && reviewer?.agent);
    // With nothing stated, the fallback has time to get some work done before the first agent is asked again.
    this.limited.set(
      agent,
      stated ?? Date.now() + (replaceable && agent === worker.agent ? LONGEST_BLIND_WAIT_MS : blind),
    );

    const candidates = replaceable ? [worker.agent, fallback.agent] : [agent];
    const free = candidates.find((one) => !this.isLimited(one));
    if (free)
      this.holder.journal.inform(t`${agent.name} has reached its usage limit, so ${free.name} takes over.`);
    else await this.waitFor(agent, Math.min(...candidates.map((one) => this.limited.get(one) ?? 0)));
    return true;
  }

  async pause(until: number, why: 'usage-limit' | 'unavailable'): Promise<void> {
    const { journal, signal } = this.holder;
    journal.record({ type: 'wait-started', until, why });
    // By the clock, in short steps: a timer does not count the time that a laptop sleeps.
    while (Date.now() < until && !signal.aborted) {
      await setTimeout(Math.min(until - Date.now(), 10_000), undefined, { signal }).catch(() => undefined);
    }
    journal.record({ type: 'wait-ended' });
    signal.throwIfAborted();
  }

  private get agents(): Agents {
    if (!this.chosen) throw new Error('This run has no agent.');
    return this.chosen;
  }

  private async waitFor(agent: Agent, until: number): Promise<void> {
    // Parallel jobs wait out the same hours.
    this.waited += Math.max(0, until - Math.max(Date.now(), this.waitingUntil));
    this.waitingUntil = Math.max(this.waitingUntil, until);
    if (this.waited > WAIT_LIMIT_MS) {
      throw new RalphError(
        'agent',
        t`${agent.name} is out of usage until ${new Date(until).toLocaleString()}, and a run waits 8 hours at most.`,
        t`Start the loop again then, or set "fallbackAgent" in .ralph/config.json.`,
      );
    }
    await this.pause(until, 'usage-limit');
  }

  private isLimited(agent: Agent): boolean {
    return (this.limited.get(agent) ?? 0) > Date.now();
  }

  private choose({ role, story, attempt }: AgentCall): ChosenAgent {
    const { worker, fallback, reviewer } = this.agents;
    if (role === 'review' && reviewer?.agent)
      return { agent: reviewer.agent, model: reviewer.model, args: reviewer.args ?? [] };
    if (fallback && this.isLimited(worker.agent)) return fallback;
    // Extra arguments may grant permissions, which a reviewer must not have.
    if (role === 'review') return { ...worker, model: reviewer?.model ?? worker.model, args: [] };
    const { maxAttempts, retryModel } = this.config;
    const lastChance = story && attempt > 1 && attempt >= maxAttempts;
    return { ...worker, model: (lastChance ? retryModel : undefined) ?? story?.model ?? worker.model };
  }
}
