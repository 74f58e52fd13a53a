import { t } from '@vscode/l10n';
import { plain } from '../../text/plain';
import type { HookCall } from './triage';

/** What a hook has to say. `news` is for the user and for the host's log. */
export type Answer =
  /** The chat goes on as if there were no hook. */
  | { kind: 'pass'; news: string }
  | { kind: 'ended'; news: string }
  /** The agent is to work on `prompt`. */
  | { kind: 'work'; news: string; prompt: string };

/** No loop starts on a damaged task. One that is running goes on, since a stop carries no text. */
export function refuseGarbled({ event, starts }: HookCall): Answer | undefined {
  if (!event.isGarbled || !/[^\0-~]/.test(starts ?? '')) return undefined;
  const news = t`Windows garbled your message on its way to the hook, so no loop was started. Ask the agent to start it with the "ralph" skill, which passes the task in a file.`;
  return { kind: 'ended', news };
}

/** The answer in the host's protocol. Undefined where the hook prints nothing. */
export function replyTo({ host, event, starts }: HookCall, answer: Answer): object | undefined {
  if (answer.kind === 'pass' || event.kind === 'response') return undefined;
  const news = `Ralph Loop: ${plain(answer.news)}`;
  if (answer.kind === 'ended') {
    // A loop that was refused must not look as if it ran.
    if (host === 'cursor') return starts ? { continue: false, user_message: news } : undefined;
    return starts ? { decision: 'block', reason: news } : { systemMessage: news };
  }
  if (host === 'cursor') return event.kind === 'stop' ? { followup_message: answer.prompt } : undefined;
  const hookSpecificOutput = { hookEventName: 'UserPromptSubmit', additionalContext: answer.prompt };
  return event.kind === 'stop'
    ? { decision: 'block', reason: answer.prompt, systemMessage: news }
    : { hookSpecificOutput, systemMessage: news };
}
