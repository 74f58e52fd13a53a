import { t } from '@vscode/l10n';
import { type Agent, agentWarnings, resolveAgent } from '../agents/resolve';
import type { Config } from '../config/config';
import { RalphError } from '../error';

/** An agent with the model and arguments that go with it. */
export interface ChosenAgent {
  agent: Agent;
  model?: string;
  args: string[];
}

export interface Agents {
  worker: ChosenAgent;
  fallback?: ChosenAgent;
  /** One with no agent of its own is whoever is working. */
  reviewer?: Partial<ChosenAgent>;
}

/** Finds every agent that the run may call, so that a missing one stops it now and not at night. */
export function resolveAgents(config: Config, root: string): Agents {
  const { fallbackAgent, reviewer } = config;
  const own = typeof reviewer === 'object' ? reviewer : {};
  const agents: Agents = {
    worker: { agent: resolveAgent(config.agent, root), model: config.model, args: config.agentArgs },
    fallback: fallbackAgent && { agent: resolveAgent(fallbackAgent, root), args: [] },
    reviewer: reviewer ? { agent: own.agent && resolveAgent(own.agent, root), model: own.model } : undefined,
  };
  const unpriced = listOf(agents).find(({ agent }) => !agent.reportsDollars);
  if (config.maxCost !== undefined && unpriced) {
    throw new RalphError(
      'usage',
      t`${unpriced.agent.name} reports no cost in dollars, so --max-cost could never stop the run.`,
      t`Use --max-tokens, --max-hours or --max-iterations instead.`,
    );
  }
  return agents;
}

function listOf({ worker, fallback, reviewer }: Agents): { agent: Agent; model?: string }[] {
  return [worker, fallback, reviewer].flatMap((one) =>
    one?.agent ? [{ agent: one.agent, model: one.model }] : [],
  );
}

export function warningsAbout(agents: Agents, { permissions, maxTokens }: Config): string[] {
  const warnings = listOf(agents).flatMap(({ agent, model }) =>
    // A reviewer only reads, whatever the permissions.
    agentWarnings(agent, model, agent === agents.reviewer?.agent ? undefined : permissions),
  );
  const uncounted = listOf(agents)
    .filter(({ agent }) => maxTokens !== undefined && !agent.adapter)
    .map(({ agent }) => t`${agent.name} reports no tokens, so "maxTokens" cannot stop it.`);
  return [...new Set([...warnings, ...uncounted])];
}

/** The parts of the agents' command lines that the configuration chose. */
export function commandsOf(agents: Agents): string[] {
  const { worker } = agents;
  const custom = listOf(agents).flatMap(({ agent: { choice } }) =>
    typeof choice === 'string' ? [] : [choice.command.join(' ')],
  );
  return [...custom, ...(worker.args.length > 0 ? [[worker.agent.name, ...worker.args].join(' ')] : [])];
}
