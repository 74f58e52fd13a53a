import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { AGENT_NAMES, type Config } from '../../core/config/config';
import { RalphError, systemCode } from '../../core/error';
import type { RunRequest } from '../../core/goals/request';
import { decodeText } from '../../core/text/decode';
import { oneLine } from '../../core/text/plain';
import { suggest } from '../../core/text/suggest';

/** A loop to start, wherever that is. `settings` go on top of the editor's, for this run alone. */
export type Loop = Omit<RunRequest, 'cwd' | 'settings'> & { settings?: Partial<Config> };

type Kind = Loop['goal']['kind'];
const ANY: Kind[] = ['stories', 'prompt', 'fix'];

/** The options of the terminal's `run` and `fix`, and the loops that take them. */
const OPTIONS: Record<string, { type: 'string' | 'boolean'; loops: Kind[] }> = {
  plan: { type: 'string', loops: ['stories'] },
  story: { type: 'string', loops: ['stories'] },
  jobs: { type: 'string', loops: ['stories'] },
  'prompt-file': { type: 'string', loops: ['prompt'] },
  'completion-promise': { type: 'string', loops: ['prompt'] },
  continue: { type: 'boolean', loops: ['prompt'] },
  context: { type: 'string', loops: ['fix'] },
  commit: { type: 'boolean', loops: ['prompt', 'fix'] },
  'max-iterations': { type: 'string', loops: ANY },
  'max-hours': { type: 'string', loops: ANY },
  'max-cost': { type: 'string', loops: ANY },
  verify: { type: 'string', loops: ANY },
  agent: { type: 'string', loops: ANY },
  model: { type: 'string', loops: ANY },
  worktree: { type: 'boolean', loops: ANY },
};

/** Also one whose dashes were mistyped, or changed by an input method: it must not slip into the prompt. */
const OPTION = /^[-–—−－ー]{1,2}([a-z][\w-]*)(?:=(.*))?$/s;

const usage = (message: string, remedy: string): RalphError => new RalphError('usage', message, remedy);

/** Reads the words of a typed line or of a task. Paths are from `root`. */
export function parseLoop(words: string[], root: string): Loop {
  const { given, positionals } = scan(words);
  if (/^\/?ralph-loop$/.test(positionals[0] ?? '')) positionals.shift();
  // "fix the login page" is a prompt.
  const command = positionals.length <= 2 && positionals[0] === 'run' ? positionals.shift() : undefined;
  const isFix = !command && positionals.length === 1 && positionals[0] === 'fix';
  const text = (name: string): string | undefined => given.get(name)?.at(-1);
  const number = (name: string, whole = false): number | undefined => numberOf(name, text(name), whole);
  const [plan, promptFile] = ['plan', 'prompt-file'].map(
    (name) => text(name) && path.resolve(root, text(name) ?? ''),
  );
  const prompt = isFix ? undefined : promptOf(positionals, promptFile);
  const goal: Loop['goal'] = isFix
    ? { kind: 'fix', context: text('context') }
    : prompt === undefined
      ? { kind: 'stories', story: text('story'), jobs: number('jobs', true) }
      : {
          kind: 'prompt',
          prompt,
          promise: text('completion-promise'),
          keepConversation: given.has('continue'),
        };
  const misplaced = [...given.keys()].find((name) => !OPTIONS[name]?.loops.includes(goal.kind));
  if (misplaced) {
    throw usage(
      t`${`--${misplaced}`} does not go with this kind of loop.`,
      t`Leave it out, or see the help.`,
    );
  }
  const flags = {
    agent: agentOf(text('agent')),
    model: text('model'),
    maxIterations: number('max-iterations', true),
    maxHours: number('max-hours'),
    maxCost: number('max-cost'),
    verifiers: given.get('verify')?.map((run) => ({ run })),
  };
  return { goal, flags, planFile: plan, commit: given.has('commit'), worktree: given.has('worktree') };
}

function scan(words: string[]): { given: Map<string, string[]>; positionals: string[] } {
  const given = new Map<string, string[]>();
  const positionals: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, inline] = OPTION.exec(word) ?? [];
    if (name === undefined) {
      positionals.push(word);
      continue;
    }
    const [flag, option] = [`--${name}`, Object.hasOwn(OPTIONS, name) ? OPTIONS[name] : unknown(name)];
    const value = option?.type === 'string' ? (inline ?? rest.shift()) : inline;
    if (option?.type === 'string' && (!value?.trim() || OPTION.test(value))) {
      throw usage(t`${flag} needs a value.`, t`Put the value right after ${flag}.`);
    }
    if (option?.type === 'boolean' && value !== undefined) {
      throw usage(t`${flag} takes no value.`, t`Leave it out, or see the help.`);
    }
    given.set(name, [...(given.get(name) ?? []), value ?? '']);
  }
  return { given, positionals };
}

function unknown(name: string): never {
  const near = suggest(name, Object.keys(OPTIONS));
  const remedy = near
    ? t`Did you mean ${`--${near}`}?`
    : t`If it is part of the prompt, put the prompt in quotes.`;
  throw usage(t`There is no option ${oneLine(`--${name}`, 60)}.`, remedy);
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

export function numberOf(name: string, text: string | undefined, whole: boolean): number | undefined {
  if (text === undefined) return undefined;
  const digits = text.normalize('NFKC').trim();
  if ((whole ? /^\d{1,15}$/ : /^\d{0,15}\.?\d{1,6}$/).test(digits) && Number(digits) > 0)
    return Number(digits);
  throw refusal(
    name,
    text,
    whole ? t`Give a whole number from 1 up.` : t`Give a number above 0, such as 2.5.`,
  );
}

function agentOf(text: string | undefined): Config['agent'] {
  const agent = AGENT_NAMES.find((name) => name === text);
  if (text === undefined || agent) return agent;
  throw refusal('agent', text, t`Give one of these: ${AGENT_NAMES.join(', ')}.`);
}

const refusal = (name: string, text: string, remedy: string): RalphError =>
  usage(t`${`--${name}`} cannot be "${oneLine(text, 60)}".`, remedy);
