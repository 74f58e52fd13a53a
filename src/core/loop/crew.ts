import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { agentFailure } from '../agents/failure';
import type { AgentReply, Usage } from '../agents/reply';
import type { Agent } from '../agents/resolve';
import { runAgent } from '../agents/run';
import { addUsage } from '../agents/usage';
import { RalphError } from '../error';
import type { Session } from './session';
import type { Scene } from './task';

/** An agent with the model and arguments that go with it. */
export interface Hand {
  agent: Agent;
  model?: string;
  args: string[];
}

export interface Hands {
  worker: Hand;
  fallback?: Hand;
  /** One with no agent of its own is whoever is working. */
  reviewer?: Partial<Hand>;
}

export interface Call {
  role: 'work' | 'review';
  prompt: string;
  log: string;
}

const WAIT_LIMIT_MS = 8 * 3_600_000;
const FIRST_WAIT_MS = 2000;
const LONGEST_BLIND_WAIT_MS = 15 * 60_000;
const ACTIONS_RECORDED = 2000;

/** The run's agents: who is called, what that has cost, and what happens at a usage limit. */
export class Crew {
  usage: Usage = {};
  private waited = 0;
  private waitingUntil = 0;
  private limitsInARow = 0;
  private conversation: { agent: Agent; id: string } | undefined;
  /** Until when each agent is out of usage. */
  private readonly limited = new Map<Agent, number>();

  constructor(
    private readonly session: Session,
    readonly hands: Hands,
    private readonly keepConversation = false,
  ) {}

  async call(
    scene: Scene,
    { role, prompt, log }: Call,
  ): Promise<AgentReply & { agent: Agent; acted: boolean }> {
    const { config, journal, signal, verifiers } = this.session;
    const { site, task, work, iteration = 0 } = scene;
    const { agent, model, args } = this.choose(scene, role);
    const started = Date.now();
    let actions = 0;
    const reply = await runAgent(agent, {
      role,
      prompt,
      root: site.project.root,
      log,
      model,
      args,
      permissions: config.permissions,
      commands: [...verifiers, ...task.verify].flatMap((verifier) =>
        'run' in verifier ? [verifier.run] : [],
      ),
      session: role === 'work' && this.conversation?.agent === agent ? this.conversation.id : undefined,
      iteration,
      story: task.story && { id: task.story.id, attempt: work.attempts + 1 },
      timeoutSeconds: config.agentTimeoutSeconds,
      idleTimeoutSeconds: config.idleTimeoutSeconds,
      tag: site.tag,
      signal,
      onAction(action) {
        if (actions++ < ACTIONS_RECORDED) journal.record({ type: 'agent-acted', iteration, action });
      },
    });
    if (this.keepConversation && role === 'work' && reply.session)
      this.conversation = { agent, id: reply.session };
    if (reply.outcome.kind !== 'usage-limit') this.limitsInARow = 0;
    this.usage = addUsage(this.usage, reply.usage);
    if (!signal.aborted) {
      journal.record({
        type: 'agent-ended',
        iteration,
        outcome: reply.outcome.kind,
        usage: reply.usage,
        ms: Date.now() - started,
      });
    }
    return { ...reply, agent, acted: actions > 0 };
  }

  /** Whether to call again: true once a usage limit is over, or another agent can take over. Throws what no retry cures. */
  async outlast(reply: AgentReply & { agent: Agent }, role: Call['role']): Promise<boolean> {
    const { agent, outcome } = reply;
    const { journal, config, signal } = this.session;
    signal.throwIfAborted();
    if (['logged-out', 'unknown-model', 'refused'].includes(outcome.kind))
      throw agentFailure(agent, reply, config.permissions);
    if (outcome.kind !== 'usage-limit') return false;

    const { worker, fallback, reviewer } = this.hands;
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
    if (free) journal.inform(t`${agent.name} has reached its usage limit, so ${free.name} takes over.`);
    else await this.waitOut(agent, Math.min(...candidates.map((one) => this.limited.get(one) ?? 0)));
    return true;
  }

  async pause(until: number, why: 'usage-limit' | 'unavailable'): Promise<void> {
    const { journal, signal } = this.session;
    journal.record({ type: 'wait-started', until, why });
    // By the clock, in short steps: a timer does not count the time that a laptop sleeps.
    while (Date.now() < until && !signal.aborted) {
      await setTimeout(Math.min(until - Date.now(), 10_000), undefined, { signal }).catch(() => undefined);
    }
    journal.record({ type: 'wait-ended' });
    signal.throwIfAborted();
  }

  private async waitOut(agent: Agent, until: number): Promise<void> {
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

  private choose({ task, work }: Scene, role: Call['role']): Hand {
    const { worker, fallback, reviewer } = this.hands;
    if (role === 'review' && reviewer?.agent)
      return { agent: reviewer.agent, model: reviewer.model, args: reviewer.args ?? [] };
    if (fallback && this.isLimited(worker.agent)) return fallback;
    // Extra arguments may grant permissions, which a reviewer must not have.
    if (role === 'review') return { ...worker, model: reviewer?.model ?? worker.model, args: [] };
    const { maxAttempts, retryModel } = this.session.config;
    const lastChance = task.story && work.attempts > 0 && work.attempts + 1 >= maxAttempts;
    return { ...worker, model: (lastChance ? retryModel : undefined) ?? task.story?.model ?? worker.model };
  }
}
