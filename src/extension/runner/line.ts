import { t } from '@vscode/l10n';
import {
  COMMON_OPTIONS,
  type Config,
  flagOf,
  flagsOf,
  LOOP_OPTIONS,
  type LoopOptions,
  OWN_OPTIONS,
  promptFrom,
  RalphError,
  readOptions,
  type RunRequest,
} from '../../core/api';

/** A loop to start, wherever that is. `settings` go on top of the editor's, for this run alone. */
export type Loop = Omit<RunRequest, 'cwd' | 'settings'> & { settings?: Partial<Config> };

const NAMES = Object.keys(LOOP_OPTIONS) as (keyof LoopOptions)[];

/** Such as `-v` or `-rf`, which is part of a prompt: ours have two dashes, and are known with one too. */
const isShortOption = (word: string): boolean =>
  /^-[^-]/.test(word) && !NAMES.some((name) => flagOf(name) === `-${word.replace(/=.*/s, '')}`);

/** Reads the words of a typed line or of a task. Paths are from `root`. */
export function parseLoop(line: string[], root: string): Loop {
  const { options, positionals: rest } = readOptions(
    line.map((text) => ({ text, isText: isShortOption(text) })),
    LOOP_OPTIONS,
    root,
  );
  const positionals = rest.map(({ text }) => text);
  if (/^\/?ralph-loop$/.test(positionals[0] ?? '')) positionals.shift();
  // "fix the login page" is a prompt.
  const command = positionals.length <= 2 && positionals[0] === 'run' ? positionals.shift() : undefined;
  const isFix = !command && positionals.length === 1 && positionals[0] === 'fix';
  const { context, story, jobs, completionPromise: promise, continue: keepConversation } = options;
  const prompt = isFix
    ? undefined
    : promptFrom(positionals[0] === undefined ? undefined : positionals.join(' '), options.promptFile);
  const goal: Loop['goal'] = isFix
    ? { kind: 'fix', context }
    : prompt === undefined
      ? { kind: 'stories', story, jobs }
      : { kind: 'prompt', prompt, promise, keepConversation };
  const taken = [...OWN_OPTIONS[goal.kind], ...COMMON_OPTIONS];
  const misplaced = NAMES.find((name) => name in options && !taken.includes(name));
  if (misplaced) {
    const cause = t`${flagOf(misplaced)} does not go with this kind of loop.`;
    throw new RalphError('usage', cause, t`Leave it out, or see the help.`);
  }
  const { plan: planFile, commit, worktree } = options;
  return { goal, flags: flagsOf(options), planFile, commit, worktree };
}
