import { t } from '@vscode/l10n';
import { installedAgents } from '../../agents/locate';
import { probeAgent } from '../../agents/probe';
import { type Agent, agentWarnings, resolveAgent } from '../../agents/resolve';
import type { Config } from '../../config/config';
import type { AgentName } from '../../config/values';
import { withSandbox } from '../../sandbox/sandbox';
import { findObstacle, type Manner, tryAgent } from './calls';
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
  const probed = await Promise.all([
    ...[...used.values()].map(([agent, manner]) => examineUsed(agent, manner, root, signal)),
    ...others.map((name) => probe(name, root, [], warning)),
  ]);
  const warnings = [...used.values()].flatMap(([agent]) => agentWarnings(agent, model, permissions));
  return [...findings, ...probed.flat(), ...warnings.map((text) => warning(topic, text))];
}

/** Calls the agent that would do the work. */
export async function examineLive(root: string, config: Config, signal?: AbortSignal): Promise<Finding[]> {
  try {
    const call = (): Promise<Finding> => tryAgent(resolveAgent(config.agent, root), config, root, signal);
    return [await withSandbox({ root, sandbox: config.sandbox }, call)];
  } catch (error) {
    return signal?.aborted ? [] : [failed(t`Live call`, error)];
  }
}

async function examineUsed(
  agent: Agent,
  manner: Manner,
  root: string,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const { name, choice } = agent;
  if (typeof choice !== 'string') return [ok(t`Agent`, t`The custom agent "${name}" was found.`)];
  const finding = await probe(choice, root, manner.agentArgs, fault);
  const obstacle = finding.state === 'error' ? undefined : await findObstacle(agent, manner, signal);
  return obstacle ? [finding, obstacle] : [finding];
}

async function probe(name: AgentName, root: string, args: string[], unfit: typeof fault): Promise<Finding> {
  const { place = name, version, loggedIn, login } = await probeAgent(name, root, args);
  const say = (as: typeof ok, text: string, remedy?: string): Finding =>
    as(t`Agent`, `${text} (${place})`, remedy);
  if (version === undefined)
    return say(
      warning,
      t`${name} is installed, but does not tell its version.`,
      t`Run it by hand to see that it works.`,
    );
  if (loggedIn) return say(ok, t`${name} ${version} is logged in.`);
  if (loggedIn === false) return say(unfit, t`${name} ${version} is not logged in.`, t`Run "${login}".`);
  const text = t`${name} ${version} is installed. Its login cannot be checked without calling a model.`;
  return say(ok, text, t`"ralph-loop doctor --live" spends one small call on that.`);
}
