import { t } from '@vscode/l10n';
import path from 'node:path';
import { RalphError } from '../error';
import { oneLine } from '../text/plain';
import { type Config } from './config';
import { AGENT_NAMES } from './values';

interface Option<Value> {
  /** How the help names its value. A switch has none. */
  value?: string;
  help: () => string;
  parse?: (text: string, flag: string, cwd: string, earlier: Value | undefined) => Value;
}

export type OptionTable<Values> = { [Name in keyof Required<Values>]: Option<Required<Values>[Name]> };

const OPTIONS = {
  plan: { value: '<file>', parse: file, help: () => t`the plan, where there are several or it is elsewhere` },
  story: { value: '<id>', parse: words, help: () => t`work on this story alone` },
  jobs: { value: '<n>', parse: count, help: () => t`work on this many stories at once, each in a worktree` },
  promptFile: { value: '<file>', parse: file, help: () => t`read the prompt from a file` },
  completionPromise: {
    value: '<text>',
    parse: words,
    help: () => t`end only once the agent has said <promise>text</promise> too`,
  },
  continue: { help: () => t`keep one conversation for all iterations of a prompt` },
  commit: { help: () => t`commit the result of a prompt or fix loop` },
  context: { value: '<text>', parse: words, help: () => t`your own words for the agent` },
  maxIterations: { value: '<n>', parse: count, help: () => t`stop after this many iterations` },
  maxHours: { value: '<hours>', parse: amount, help: () => t`stop after this many hours` },
  maxCost: { value: '<usd>', parse: amount, help: () => t`stop at this many dollars, at list price` },
  maxTokens: {
    value: '<n>',
    parse: count,
    help: () => t`stop at this many tokens, input and output together`,
  },
  verify: {
    value: '<command>',
    parse: (text: string, flag: string, _cwd: string, earlier: string[] = []) => [
      ...earlier,
      words(text, flag),
    ],
    help: () => t`a verifier, in place of the configured ones; repeat it for more`,
  },
  agent: { value: '<name>', parse: oneOf(AGENT_NAMES), help: () => AGENT_NAMES.join(', ') },
  model: { value: '<name>', parse: words, help: () => t`the agent's model` },
  worktree: { help: () => t`work on a branch in a separate worktree, and leave this folder to you` },
  sandbox: { help: () => t`keep the agent and the checks from writing outside the project` },
};

type Parsed<Given> = Given extends { parse: (...args: never[]) => infer Value } ? Value : boolean;

/** The options of a loop, as parsed from the terminal's arguments or from a line typed in the editor. */
export type LoopOptions = { [Name in keyof typeof OPTIONS]?: Parsed<(typeof OPTIONS)[Name]> };
export const LOOP_OPTIONS: OptionTable<LoopOptions> = OPTIONS;

/** The options that only some kinds of loop take. */
export const OWN_OPTIONS: Record<'stories' | 'prompt' | 'fix', (keyof LoopOptions)[]> = {
  stories: ['plan', 'story', 'jobs'],
  prompt: ['promptFile', 'completionPromise', 'continue', 'commit'],
  fix: ['context', 'commit'],
};

export const COMMON_OPTIONS: (keyof LoopOptions)[] = [
  'maxIterations',
  'maxHours',
  'maxCost',
  'maxTokens',
  'verify',
  'agent',
  'model',
  'worktree',
  'sandbox',
];

/** The options that override the configuration. One that was not given overrides nothing. */
export function flagsOf(options: LoopOptions): Partial<Config> {
  const { agent, model, maxIterations, maxHours, maxCost, maxTokens, sandbox } = options;
  const verifiers = options.verify?.map((run) => ({ run }));
  const flags = { agent, model, maxIterations, maxHours, maxCost, maxTokens, verifiers, sandbox };
  return Object.fromEntries(Object.entries<unknown>(flags).filter(([, value]) => value !== undefined));
}

export const flagOf = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** An option, also one whose dashes a word processor or an input method has changed. */
export const looksLikeOption = (text: string): boolean =>
  /^(--|[–—−－ー]{1,2})[a-z][a-z-]*(=\S*)?$/.test(text);

export function words(text: string, flag: string): string {
  if (text.trim() && !looksLikeOption(text)) return text;
  throw new RalphError('usage', t`${flag} needs a value.`, t`Put the value right after ${flag}.`);
}

function file(text: string, flag: string, cwd: string): string {
  return path.resolve(cwd, words(text, flag));
}

export function count(text: string, flag: string): number {
  const value = number(text, /^\d+$/);
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw refusal(text, flag, t`Give a whole number from 1 up.`);
}

function amount(text: string, flag: string): number {
  const value = number(text, /^\d*\.?\d+$/);
  if (Number.isFinite(value) && value > 0) return value;
  throw refusal(text, flag, t`Give a number above 0, such as 2.5.`);
}

/** Full-width digits count as digits. */
function number(text: string, form: RegExp): number {
  const digits = text.normalize('NFKC').trim();
  return form.test(digits) ? Number(digits) : NaN;
}

export function oneOf<Choice extends string>(
  choices: readonly Choice[],
): (text: string, flag: string) => Choice {
  return (text, flag) => {
    const choice = choices.find((each) => each === text);
    if (choice) return choice;
    throw refusal(text, flag, t`Give one of these: ${choices.join(', ')}.`);
  };
}

function refusal(text: string, flag: string, remedy: string): RalphError {
  return new RalphError('usage', t`${flag} cannot be "${oneLine(text, 60)}".`, remedy);
}
