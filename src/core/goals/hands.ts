import { t } from '@vscode/l10n';
import { type Agent, agentWarnings, resolveAgent } from '../agents/resolve';
import type { Config } from '../config/config';
import { RalphError } from '../error';
import type { Hands } from '../loop/crew';

/** Finds every agent that the run may call, so that a missing one stops it now and not at night. */
export function resolveHands(config: Config, root: string): Hands {
  const { fallbackAgent, reviewer } = config;
  const own = typeof reviewer === 'object' ? reviewer : {};
  const hands: Hands = {
    worker: { agent: resolveAgent(config.agent, root), model: config.model, args: config.agentArgs },
    fallback: fallbackAgent && { agent: resolveAgent(fallbackAgent, root), args: [] },
    reviewer: reviewer ? { agent: own.agent && resolveAgent(own.agent, root), model: own.model } : undefined,
  };
  const unpriced = agentsOf(hands).find(({ agent }) => !agent.reportsDollars);
  if (config.maxCost !== undefined && unpriced) {
    throw new RalphError(
      'usage',
      t`${unpriced.agent.name} reports no cost in dollars, so --max-cost could never stop the run.`,
      t`Use --max-hours or --max-iterations instead.`,
    );
  }
  return hands;
}

function agentsOf({ worker, fallback, reviewer }: Hands): { agent: Agent; model?: string }[] {
  return [worker, fallback, reviewer].flatMap((hand) =>
    hand?.agent ? [{ agent: hand.agent, model: hand.model }] : [],
  );
}

export function warningsAbout(hands: Hands, permissions: Config['permissions']): string[] {
  const warnings = agentsOf(hands).flatMap(({ agent, model }) =>
    // A reviewer only reads, whatever the permissions.
    agentWarnings(agent, model, agent === hands.reviewer?.agent ? undefined : permissions),
  );
  return [...new Set(warnings)];
}

/** The parts of the agents' command lines that the configuration chose. */
export function commandsOf(hands: Hands): string[] {
  const { worker } = hands;
  const custom = agentsOf(hands).flatMap(({ agent: { choice } }) =>
    typeof choice === 'string' ? [] : [choice.command.join(' ')],
  );
  return [...custom, ...(worker.args.length > 0 ? [[worker.agent.name, ...worker.args].join(' ')] : [])];
}
