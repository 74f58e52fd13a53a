import { setTimeout } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { Availability } from '../agents/availability';
import { agentFailure } from '../agents/failure';
import type { Absence, AgentReply, Usage } from '../agents/reply';
import type { Agent } from '../agents/resolve';
import { runAgent } from '../agents/run';
import { onlyReads, type Role } from '../agents/task';
import { addUsage } from '../agents/usage';
import { ownPythonPath } from '../checks/python-path';
import type { Config, Verifier } from '../config/config';
import { commandsOfVerifiers } from '../config/verifier';
import { RalphError } from '../error';
import { noteAgent } from '../journal/agent-process';
import type { Story } from '../plan/plan';
import type { Agents, ChosenAgent } from '../start/choose-agents';
import type { Holder } from '../workspace/checkout';

export interface AgentCall {
  role: Role;
  prompt: string;
  log: string;
  root: string;
  iteration: number;
  /** The story, and which attempt at it this is. */
  story?: Story;
  attempt: number;
  verifiers: Verifier[];
}

export interface Reply extends AgentReply {
  agent: Agent;
  acted: boolean;
  /** The error with which to end the run over it. */
  failure(): RalphError;
}

const WAIT_LIMIT_MS = 8 * 3_600_000;
const ACTIONS_RECORDED = 2000;

/** The run's agents: who is called, what that has cost, and what happens at a usage limit or an outage. */
export class AgentPool {
  private spent: Usage = {};
  private waited = 0;
  private waitingUntil = 0;
  private conversation: { agent: Agent; id: string } | undefined;
  private readonly availability = new Availability();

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

  get hasAgent(): boolean {
    return this.chosen !== undefined;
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
    const cli = typeof agent.choice === 'string' ? agent.choice : undefined;
    journal.record({ type: 'agent-started', iteration, role, agent: cli, log });
    const reply = await runAgent(agent, {
      role,
      prompt,
      root,
      env: await ownPythonPath(root, signal),
      log,
      model,
      args,
      permissions: config.permissions,
      commands: commandsOfVerifiers(verifiers),
      session: role === 'work' && this.conversation?.agent === agent ? this.conversation.id : undefined,
      iteration,
      story: story && { id: story.id, attempt },
      timeoutSeconds: config.agentTimeoutSeconds,
      idleTimeoutSeconds: config.idleTimeoutSeconds,
      tag,
      signal,
      onStart: (pid) => noteAgent(journal.dir, iteration, pid),
      onAction(action) {
        if (actions++ < ACTIONS_RECORDED) journal.record({ type: 'agent-acted', iteration, action });
      },
    });
    const { outcome, usage, session } = reply;
    if (this.keepConversation && role === 'work' && session) this.conversation = { agent, id: session };
    this.spent = addUsage(this.spent, usage);
    if (!signal.aborted)
      journal.record({
        type: 'agent-ended',
        iteration,
        outcome: outcome.kind,
        usage,
        ms: Date.now() - started,
      });
    const failure = (): RalphError => agentFailure(agent, reply, config.permissions);
    return { ...reply, agent, acted: actions > 0, failure };
  }

  /**
   * Whether to call again: true once a usage limit or an outage is over, or another agent can take over. Throws what no
   * retry cures.
   */
  async waitOutAbsence(reply: Reply, role: AgentCall['role']): Promise<boolean> {
    const { agent, outcome } = reply;
    const { journal, signal } = this.holder;
    signal.throwIfAborted();
    if (['logged-out', 'unknown-model', 'refused'].includes(outcome.kind)) throw reply.failure();
    const now = Date.now();
    if (outcome.kind !== 'usage-limit' && outcome.kind !== 'unavailable') {
      this.availability.noteAnswer(agent, now);
      return false;
    }
    this.availability.noteAbsence(agent, outcome, now);
    const next = this.nextFor(role, now);
    if (next.at > now) {
      this.countWait(reply, next.at);
      await this.pause(next.at, outcome.kind);
    } else if (outcome.kind === 'usage-limit') {
      journal.inform(t`${agent.name} has reached its usage limit, so ${next.agent.name} takes over.`);
    } else {
      journal.inform(t`${agent.name} cannot reach its model, so ${next.agent.name} takes over.`);
    }
    return true;
  }

  async pause(until: number, why: Absence['kind'] | 'crashed'): Promise<void> {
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

  /** Throws once the run has waited enough. */
  private countWait(reply: Reply, until: number): void {
    // Parallel jobs wait out the same hours.
    this.waited += Math.max(0, until - Math.max(Date.now(), this.waitingUntil));
    this.waitingUntil = Math.max(this.waitingUntil, until);
    if (this.waited <= WAIT_LIMIT_MS) return;
    if (reply.outcome.kind === 'unavailable') throw reply.failure();
    throw new RalphError(
      'agent',
      t`${reply.agent.name} is out of usage until ${new Date(until).toLocaleString()}, and a run waits 8 hours at most.`,
      t`Start the loop again then, or set "fallbackAgent" in .ralph/config.json.`,
    );
  }

  /** Nobody stands in for a reviewer that was chosen by name. */
  private nextFor(role: AgentCall['role'], now: number): { agent: Agent; at: number } {
    const { worker, fallback, reviewer } = this.agents;
    return onlyReads(role) && reviewer?.agent
      ? this.availability.next(reviewer.agent, undefined, now)
      : this.availability.next(worker.agent, fallback?.agent, now);
  }

  private choose({ role, story, attempt }: AgentCall): ChosenAgent {
    const { worker, fallback, reviewer } = this.agents;
    if (onlyReads(role) && reviewer?.agent)
      return { agent: reviewer.agent, model: reviewer.model, args: reviewer.args ?? [] };
    if (fallback && this.nextFor(role, Date.now()).agent !== worker.agent) return fallback;
    // Extra arguments may grant permissions, which a reviewer must not have.
    if (onlyReads(role)) return { ...worker, model: reviewer?.model ?? worker.model, args: [] };
    const { maxAttempts, retryModel } = this.config;
    const lastChance = story && attempt > 1 && attempt >= maxAttempts;
    return { ...worker, model: (lastChance ? retryModel : undefined) ?? story?.model ?? worker.model };
  }
}
