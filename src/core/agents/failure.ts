import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { type Failure, RalphError } from '../error';
import { oneLine } from '../text/plain';
import type { AgentReply } from './reply';
import type { Agent } from './resolve';

const SHOWN_CHARACTERS = 600;

/** Why the loop cannot go on with this agent, and what to do about it. */
export function agentFailure(
  agent: Agent,
  reply: AgentReply,
  permissions: Config['permissions'],
): RalphError {
  const { name } = agent;
  const printed = oneLine(
    reply.detail.slice(-SHOWN_CHARACTERS).replace(/^[\udc00-\udfff]/, ''),
    SHOWN_CHARACTERS,
  );
  const quoted = (sentence: string): string =>
    printed ? `${sentence} ${t`It printed: ${printed}`}` : sentence;
  const failure = (sentence: string, remedy: string): RalphError =>
    new RalphError('agent', quoted(sentence), remedy);

  switch (reply.outcome.kind) {
    case 'logged-out':
      return new RalphError('login', quoted(t`${name} is not logged in.`), howToLogIn(agent));
    case 'refused': {
      const { code, message, remedy } = refusal(name, reply.outcome.what);
      return new RalphError(code, quoted(message), remedy);
    }
    case 'unknown-model':
      return failure(
        t`${name} does not know the model.`,
        t`Correct --model, "model" or "retryModel" in the configuration, or the story's "model".`,
      );
    case 'usage-limit':
      return failure(
        t`${name} has reached its usage limit.`,
        t`Start the loop again after the reset, or set "fallbackAgent".`,
      );
    case 'unavailable':
      return failure(
        t`${name} cannot reach its model, or the model is overloaded.`,
        t`Check the network and the provider's status, then start the loop again.`,
      );
    default:
      if (reply.denied.length > 0) return denial(agent, reply.denied, permissions);
      return reply.outcome.kind === 'timed-out'
        ? failure(
            t`${name} ran out of time.`,
            t`If it was still at work, raise "agentTimeoutSeconds" or "idleTimeoutSeconds".`,
          )
        : failure(
            t`${name} ended without doing anything.`,
            t`Run the agent by hand to see that it works, then start the loop again.`,
          );
  }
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

function refusal(name: string, what: 'force' | 'headless' | 'option'): Failure {
  switch (what) {
    case 'force':
      return {
        code: 'permissions',
        message: t`Your team forbids ${name} to run commands without asking (--force).`,
        remedy: t`Set "permissions": "restricted" in .ralph/config.json, and add the verifiers' programs to permissions.allow in .cursor/cli.json.`,
      };
    case 'headless':
      return {
        code: 'agent',
        message: t`Your team forbids ${name} to be run by a program.`,
        remedy: t`Ask your administrator, choose another agent, or run the loop inside a chat: "ralph-loop init --chat cursor".`,
      };
    case 'option':
      return {
        code: 'agent',
        message: t`${name} is too old, or was given an option that it does not know.`,
        remedy: t`Update it, or correct "agentArgs" in .ralph/config.json.`,
      };
  }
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
