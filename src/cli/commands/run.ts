import { t } from '@vscode/l10n';
import { flagOf, looksLikeOption, OWN_OPTIONS, RalphError, readTextFile } from '../../core/api';
import type { Call } from '../call';
import { armChat } from '../chat';
import { loop } from '../loop';
import type { Options } from '../options';

export function execute(call: Call): Promise<number> {
  const { options } = call;
  const prompt = promptOf(call);
  if (prompt === undefined) {
    refuse(options, [...OWN_OPTIONS.prompt, 'chat'], (flag) => t`${flag} needs a prompt.`);
    return loop(call, { kind: 'stories', story: options.story, jobs: options.jobs });
  }
  refuse(options, OWN_OPTIONS.stories, (flag) => t`${flag} is for stories, and cannot go with a prompt.`);
  const { completionPromise: promise, continue: keepConversation } = options;
  if (options.chat) {
    const own: (keyof Options)[] = ['agent', 'model', 'maxCost', 'maxTokens', 'continue', 'worktree'];
    refuse(options, own, (flag) => t`${flag} is for an agent CLI, and cannot go with --chat.`);
    return armChat(call, options.chat, { kind: 'prompt', prompt, promise });
  }
  return loop(call, { kind: 'prompt', prompt, promise, keepConversation });
}

function promptOf({ args: [prompt], options: { promptFile } }: Call): string | undefined {
  if (prompt === undefined) return promptFile === undefined ? undefined : readTextFile(promptFile);
  if (promptFile !== undefined) {
    throw new RalphError('usage', t`There are two prompts.`, t`Give either a prompt or --prompt-file.`);
  }
  if (!prompt.trim()) {
    const remedy = t`Say what to do, or leave the prompt out to work through the plan.`;
    throw new RalphError('usage', t`The prompt is empty.`, remedy);
  }
  if (looksLikeOption(prompt)) {
    const remedy = t`Begin an option with two plain hyphens, and put it before any "--".`;
    throw new RalphError('usage', t`"${prompt}" looks like an option, but would be the prompt.`, remedy);
  }
  return prompt;
}

function refuse(options: Options, names: (keyof Options)[], cause: (flag: string) => string): void {
  const misplaced = names.find((name) => options[name] !== undefined);
  if (misplaced)
    throw new RalphError('usage', cause(flagOf(misplaced)), t`See "${'ralph-loop run --help'}".`);
}
