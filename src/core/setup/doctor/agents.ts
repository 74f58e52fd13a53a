import { t } from '@vscode/l10n';
import { installedAgents } from '../../agents/locate';
import { probeAgent } from '../../agents/probe';
import { type Agent, agentWarnings, resolveAgent } from '../../agents/resolve';
import type { Config } from '../../config/config';
import type { AgentName } from '../../config/values';
import { findObstacle, type Manner } from './calls';
import { failed, fault, type Finding, ok, warning } from './finding';

/** The agents that the configuration calls on, and then every other that is installed. */
export async function examineAgents(root: string, config?: Config, signal?: AbortSignal): Promise<Finding[]> {
  const topic = t`Agent`;
  const { model, agentArgs = [], permissions = 'full' } = config ?? {};
  const reviewer = typeof config?.reviewer === 'object' ? config.reviewer : {};
  const roles: [Config['agent'], Manner][] = [[config?.agent, { model, agentArgs, permissions }]];
  if (config?.fallbackAgent) roles.push([config.fallbackAgent, { agentArgs: [], permissions }]);
  if (reviewer.agent)
    roles.push([reviewer.agent, { model: reviewer.model, agentArgs: [], permissions: 'restricted' }]);

  const findings: Finding[] = [];
  const used = new Map<string, [Agent, Manner]>();
  for (const [choice, manner] of roles) {
    try {
      const agent = resolveAgent(choice, root);
      if (!used.has(agent.name)) used.set(agent.name, [agent, manner]);
    } catch (error) {
      findings.push(failed(topic, error));
    }
  }
  const others = installedAgents().filter((name) => !used.has(name));
  const examineUsed = async ([agent, manner]: [Agent, Manner]): Promise<Finding[]> => {
    if (typeof agent.choice !== 'string') return [ok(topic, t`The custom agent "${agent.name}" was found.`)];
    const finding = await probe(agent.choice, root, manner.agentArgs, fault);
    return finding.state === 'error' ? [finding] : [finding, ...(await findObstacle(agent, manner, signal))];
  };
  const probed = await Promise.all([
    ...[...used.values()].map(examineUsed),
    ...others.map((name) => probe(name, root, [], warning)),
  ]);
  const warnings = [...used.values()].flatMap(([agent]) => agentWarnings(agent, model, permissions));
  return [...findings, ...probed.flat(), ...warnings.map((text) => warning(topic, text))];
}

async function probe(name: AgentName, root: string, args: string[], unfit: typeof fault): Promise<Finding> {
  const { place = name, version, loggedIn, login } = await probeAgent(name, root, args);
  const say = (as: typeof ok, text: string, remedy?: string): Finding =>
    as(t`Agent`, `${text} (${place})`, remedy);
  if (version === undefined) {
    const remedy = t`Run it by hand to see that it works.`;
    return say(warning, t`${name} is installed, but does not tell its version.`, remedy);
  }
  if (loggedIn) return say(ok, t`${name} ${version} is logged in.`);
  if (loggedIn === false) return say(unfit, t`${name} ${version} is not logged in.`, t`Run "${login}".`);
  const text = t`${name} ${version} is installed. Its login cannot be checked without calling a model.`;
  return say(ok, text, t`"ralph-loop doctor --live" spends one small call on that.`);
}
