import { t } from '@vscode/l10n';
import { installedAgents } from '../agents/locate';
import { probeAgent } from '../agents/probe';
import { type Agent, agentWarnings, resolveAgent } from '../agents/resolve';
import type { AgentName, Config } from '../config/config';
import { failed, type Finding } from './finding';

/** The agents that the configuration calls on, and then every other that is installed. */
export async function examineAgents(root: string, config: Partial<Config>): Promise<Finding[]> {
  const topic = t`Agent`;
  const reviewer = typeof config.reviewer === 'object' ? config.reviewer.agent : undefined;
  const choices = [
    config.agent,
    ...[config.fallbackAgent, reviewer].filter((choice) => choice !== undefined),
  ];
  const findings: Finding[] = [];
  const used: Agent[] = [];
  for (const choice of choices) {
    try {
      const agent = resolveAgent(choice, root);
      if (!used.some(({ name }) => name === agent.name)) used.push(agent);
    } catch (error) {
      findings.push(failed(topic, error));
    }
  }
  const others = installedAgents().filter((name) => !used.some(({ choice }) => choice === name));
  const probed = await Promise.all([
    ...used.map(async ({ name, choice }): Promise<Omit<Finding, 'topic'>> =>
      typeof choice === 'string'
        ? probe(choice, 'error')
        : { state: 'ok', text: t`The custom agent "${name}" was found.` },
    ),
    ...others.map((name) => probe(name, 'warning')),
  ]);
  const warnings = used.flatMap((agent) => agentWarnings(agent, config.model, config.permissions));
  return [
    ...findings,
    ...probed.map((finding) => ({ topic, ...finding })),
    ...warnings.map((text): Finding => ({ topic, state: 'warning', text })),
  ];
}

async function probe(name: AgentName, ifUnfit: Finding['state']): Promise<Omit<Finding, 'topic'>> {
  const { version, loggedIn, login } = await probeAgent(name);
  if (version === undefined) {
    const remedy = t`Run it by hand to see that it works.`;
    return { state: 'warning', text: t`${name} is installed, but does not tell its version.`, remedy };
  }
  switch (loggedIn) {
    case true:
      return { state: 'ok', text: t`${name} ${version} is logged in.` };
    case false:
      return { state: ifUnfit, text: t`${name} ${version} is not logged in.`, remedy: t`Run "${login}".` };
    case undefined:
      return {
        state: 'ok',
        text: t`${name} ${version} is installed. Its login cannot be checked without calling a model.`,
      };
  }
}
