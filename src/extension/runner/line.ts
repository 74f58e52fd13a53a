import { t } from '@vscode/l10n';
import fs from 'node:fs';
import {
  COMMON_OPTIONS,
  type Config,
  decodeText,
  flagOf,
  flagsOf,
  LOOP_OPTIONS,
  type LoopOptions,
  OWN_OPTIONS,
  RalphError,
  readOptions,
  type RunRequest,
  systemCode,
} from '../../core/api';

/** A loop to start, wherever that is. `settings` go on top of the editor's, for this run alone. */
export type Loop = Omit<RunRequest, 'cwd' | 'settings'> & { settings?: Partial<Config> };

const NAMES = Object.keys(LOOP_OPTIONS) as (keyof LoopOptions)[];

const usage = (message: string, remedy: string): RalphError => new RalphError('usage', message, remedy);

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
  const prompt = isFix ? undefined : promptOf(positionals, options.promptFile);
  const goal: Loop['goal'] = isFix
    ? { kind: 'fix', context }
    : prompt === undefined
      ? { kind: 'stories', story, jobs }
      : { kind: 'prompt', prompt, promise, keepConversation };
  const taken = [...OWN_OPTIONS[goal.kind], ...COMMON_OPTIONS];
  const misplaced = NAMES.find((name) => name in options && !taken.includes(name));
  if (misplaced) {
    throw usage(
      t`${flagOf(misplaced)} does not go with this kind of loop.`,
      t`Leave it out, or see the help.`,
    );
  }
  const { plan: planFile, commit, worktree } = options;
  return { goal, flags: flagsOf(options), planFile, commit, worktree };
}

function promptOf(positionals: string[], file: string | undefined): string | undefined {
  if (positionals.length === 0 && file === undefined) return undefined;
  if (positionals.length > 0 && file !== undefined) {
    throw usage(t`There are two prompts.`, t`Give either a prompt or --prompt-file.`);
  }
  const prompt = file === undefined ? positionals.join(' ') : read(file);
  if (prompt.trim()) return prompt;
  throw usage(t`The prompt is empty.`, t`Say what to do, or leave the prompt out to work through the plan.`);
}

function read(file: string): string {
  try {
    return decodeText(fs.readFileSync(file));
  } catch (error) {
    const cause = t`The file cannot be read (${systemCode(error) ?? ''}).`;
    throw usage(`${file}: ${cause}`, t`Name a text file that says what to do.`);
  }
}
