import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { type ErrorCode, RalphError } from '../error';
import { oneLine, tailBytes } from '../text/plain';
import type { AgentOutcome, AgentReply, Refusal } from './reply';
import type { Agent } from './resolve';

const SHOWN_BYTES = 600;
const CODES: Record<string, ErrorCode> = { 'logged-out': 'login', force: 'permissions' };

type Cause = Exclude<AgentOutcome['kind'], 'finished' | 'refused'> | Refusal;

/** Why the loop cannot go on with this agent, and what to do about it. */
export function agentFailure(
  agent: Agent,
  { outcome, detail, denied }: AgentReply,
  permissions: Config['permissions'],
): RalphError {
  const isUnexplained = ['finished', 'crashed', 'timed-out'].includes(outcome.kind);
  if (isUnexplained && denied.length > 0) return denial(agent, denied, permissions);
  const cause = outcome.kind === 'refused' ? outcome.what : outcome.kind;
  const [message, remedy] = explanations(agent)[cause === 'finished' ? 'crashed' : cause];
  const printed = oneLine(tailBytes(detail, SHOWN_BYTES), SHOWN_BYTES);
  const quoted = printed ? `${message} ${t`It printed: ${printed}`}` : message;
  return new RalphError(CODES[cause] ?? 'agent', quoted, remedy);
}

function explanations(agent: Agent): Record<Cause, [message: string, remedy: string]> {
  const { name } = agent;
  return {
    'logged-out': [t`${name} is not logged in.`, howToLogIn(agent)],
    'unknown-model': [
      t`${name} does not know the model.`,
      t`Correct --model, "model" or "retryModel" in the configuration, or the story's "model".`,
    ],
    'usage-limit': [
      t`${name} has reached its usage limit.`,
      t`Start the loop again after the reset, or set "fallbackAgent".`,
    ],
    unavailable: [
      t`${name} cannot reach its model, or the model is overloaded.`,
      t`Check the network and the provider's status, then start the loop again.`,
    ],
    'timed-out': [
      t`${name} ran out of time.`,
      t`If it was still at work, raise "agentTimeoutSeconds" or "idleTimeoutSeconds".`,
    ],
    crashed: [
      t`${name} ended without doing anything.`,
      t`Run the agent by hand to see that it works, then start the loop again.`,
    ],
    force: [
      t`Your team forbids ${name} to run commands without asking (--force).`,
      t`Set "permissions": "restricted" in .ralph/config.json, and add the verifiers' programs to permissions.allow in .cursor/cli.json.`,
    ],
    headless: [
      t`Your team forbids ${name} to be run by a program.`,
      t`Ask your administrator, choose another agent, or run the loop inside a chat: "ralph-loop init --chat cursor".`,
    ],
    option: [
      t`${name} is too old, or was given an option that it does not know.`,
      t`Update it, or correct "agentArgs" in .ralph/config.json.`,
    ],
  };
}

function howToLogIn({ name, choice, adapter }: Agent): string {
  if (choice === 'gemini')
    return t`Set GEMINI_API_KEY, then run "gemini" and choose the key under /auth. A personal Google login no longer works.`;
  const login = adapter?.login ?? name;
  const key = adapter?.overridingKeys.find((variable) => process.env[variable]);
  return key
    ? t`Correct ${key}, or unset it and run "${login}". Then start the loop again.`
    : t`Run "${login}", then start the loop again.`;
}

function denial({ name, choice }: Agent, denied: string[], permissions: Config['permissions']): RalphError {
  const message = t`${name} was refused permission for: ${denied.slice(0, 3).join('; ')}`;
  const ifRestricted =
    choice === 'cursor'
      ? t`Add it to permissions.allow in .cursor/cli.json, or set "permissions": "full" in .ralph/config.json.`
      : t`Set "permissions": "full" in .ralph/config.json, or allow it through "agentArgs".`;
  const ifFull = t`Allow it in the settings of ${name} or through "agentArgs", or do it yourself. Then start the loop again.`;
  return new RalphError('permissions', message, permissions === 'full' ? ifFull : ifRestricted);
}
