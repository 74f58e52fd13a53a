import { t } from '@vscode/l10n';
import path from 'node:path';
import { type AgentChoice, type Config } from '../config/config';
import { AGENT_NAMES } from '../config/values';
import { RalphError } from '../error';
import { findProgram } from '../process/find';
import { oneLine } from '../text/plain';
import type { Adapter } from './adapter';
import { ADAPTERS } from './adapters';
import { installedAgents, locateAgent } from './locate';

export interface Agent {
  /** The CLI's name, or the custom command. */
  name: string;
  choice: AgentChoice;
  reportsDollars: boolean;
  /** The program by its absolute path, and a custom agent's arguments. */
  command: string[];
  /** A custom agent has none. */
  adapter?: Adapter;
}

/** Finds the agent's program. Without a choice it is the first that is installed. */
export function resolveAgent(choice: AgentChoice | undefined, root: string): Agent {
  if (typeof choice === 'object') return resolveCustom(choice, root);
  const name = choice ?? installedAgents()[0];
  if (!name) {
    throw new RalphError(
      'no-agent',
      t`No coding agent was found. Ralph Loop looked for ${AGENT_NAMES.map((each) => ADAPTERS[each].program).join(', ')}.`,
      t`Install one, such as Cursor's CLI from ${ADAPTERS.cursor.install} or Claude Code with "${ADAPTERS.claude.install}".`,
    );
  }
  const adapter = ADAPTERS[name];
  const program = locateAgent(name);
  if (!program) {
    throw new RalphError(
      'no-agent',
      t`${adapter.program} was not found on the PATH.`,
      t`Install it (${adapter.install}), or choose another agent with --agent.`,
    );
  }
  return { name, choice: name, reportsDollars: adapter.reportsDollars, command: [program], adapter };
}

function resolveCustom(choice: { command: string[] }, root: string): Agent {
  const [given = '', ...args] = choice.command;
  const onPath = path.basename(given) === given ? findProgram(given) : undefined;
  const program = given && (onPath ?? findProgram(path.resolve(root, given)));
  if (!program) {
    throw new RalphError(
      'no-agent',
      t`The agent's program "${oneLine(given)}" was not found, or is not executable.`,
      t`Correct "agent" in .ralph/config.json: the program comes first in "command", and each argument is an item of its own.`,
    );
  }
  const name = oneLine(choice.command.join(' '), 80);
  return { name, choice, reportsDollars: false, command: [program, ...args] };
}

/** What the user should know before this agent starts. */
export function agentWarnings(
  { name, choice, adapter }: Agent,
  model?: string,
  permissions?: Config['permissions'],
): string[] {
  const key = adapter?.overridingKeys.find((variable) => process.env[variable]);
  const restricted = permissions === 'restricted' && (adapter ? choice : 'custom');
  return [
    key &&
      t`${key} is set, so ${name} will use it instead of your login, and may bill it instead of your subscription. Unset it to use the login.`,
    choice === 'opencode' &&
      !model &&
      t`No model is chosen. Unless opencode has one of its own configured, it sends your prompt and code to a free hosted model. Choose one with --model.`,
    restricted === 'codex' &&
      t`codex has no list of allowed programs. "restricted" lets it run any program, in its sandbox and without the network.`,
    restricted === 'cursor' &&
      t`With "restricted", cursor runs only what its own settings allow. Add the verifiers' programs to permissions.allow in .cursor/cli.json, as in "Shell(npm)".`,
    restricted === 'custom' && t`"restricted" has no effect on a custom agent.`,
  ].filter((warning) => typeof warning === 'string');
}
