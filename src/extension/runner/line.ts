import fs from 'node:fs';
import { t } from '@vscode/l10n';
import {
  COMMON_OPTIONS,
  type Config,
  decodeText,
  flagOf,
  flagsOf,
  LOOP_OPTIONS,
  type LoopOptions,
  oneLine,
  OWN_OPTIONS,
  RalphError,
  type RunRequest,
  suggest,
  systemCode,
  words,
} from '../../core/api';

/** A loop to start, wherever that is. `settings` go on top of the editor's, for this run alone. */
export type Loop = Omit<RunRequest, 'cwd' | 'settings'> & { settings?: Partial<Config> };

const NAMES = Object.keys(LOOP_OPTIONS) as (keyof LoopOptions)[];

/** Also one whose dashes were mistyped, or changed by an input method: it must not slip into the prompt. */
const OPTION = /^[-–—−－ー]{1,2}([a-z][\w-]*)(?:=(.*))?$/s;

const usage = (message: string, remedy: string): RalphError => new RalphError('usage', message, remedy);

/** Reads the words of a typed line or of a task. Paths are from `root`. */
export function parseLoop(line: string[], root: string): Loop {
  const { options, positionals } = scan(line, root);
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

function scan(line: string[], root: string): { options: LoopOptions; positionals: string[] } {
  const options: LoopOptions = {};
  const positionals: string[] = [];
  const rest = [...line];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, typed, inline] = OPTION.exec(word) ?? [];
    if (typed === undefined) {
      positionals.push(word);
      continue;
    }
    const flag = `--${typed}`;
    const name = NAMES.find((each) => flagOf(each) === flag) ?? unknown(flag);
    const { parse } = LOOP_OPTIONS[name];
    if (!parse && inline !== undefined)
      throw usage(t`${flag} takes no value.`, t`Leave it out, or see the help.`);
    const value = parse
      ? parse(words(inline ?? rest.shift() ?? '', flag), flag, root, options[name] as never)
      : true;
    Object.assign(options, { [name]: value });
  }
  return { options, positionals };
}

function unknown(flag: string): never {
  const near = suggest(flag, NAMES.map(flagOf));
  const remedy = near ? t`Did you mean ${near}?` : t`If it is part of the prompt, put the prompt in quotes.`;
  throw usage(t`There is no option ${oneLine(flag, 60)}.`, remedy);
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
