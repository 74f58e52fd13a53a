import { t } from '@vscode/l10n';
import { COMMON_OPTIONS, OWN_OPTIONS } from '../core/api';
import type { Call, Options } from './options';

export interface Command {
  name: string;
  /** `<required>` and `[optional]` */
  args?: string;
  options: (keyof Options)[];
  group: () => string;
  summary: () => string;
  /** What it loads gives the exit code. */
  load: () => Promise<(call: Call) => number | Promise<number>>;
}

const loops = (): string => t`Loops:`;
const views = (): string => t`What is happening:`;
const actions = (): string => t`Your part:`;
const chats = (): string => t`For a chat's agent and hooks:`;
const setup = (): string => t`Setting up:`;

const action = (name: string, args: string, summary: () => string): Command => ({
  name,
  args,
  options: ['plan'],
  group: actions,
  summary,
  load: async () => (await import('./commands/steer')).decide,
});

export const COMMANDS: Command[] = [
  {
    name: 'run',
    args: '[prompt]',
    options: [...OWN_OPTIONS.stories, ...OWN_OPTIONS.prompt, 'chat', ...COMMON_OPTIONS],
    group: loops,
    summary: () => t`work through the plan, or repeat one prompt until it is true`,
    load: async () => (await import('./commands/loops')).run,
  },
  {
    name: 'fix',
    options: [...OWN_OPTIONS.fix, ...COMMON_OPTIONS],
    group: loops,
    summary: () => t`hand failures to the agent until the verifiers are green`,
    load: async () => (await import('./commands/loops')).fix,
  },
  {
    name: 'cancel',
    options: ['afterIteration'],
    group: loops,
    summary: () => t`stop this repository's loops, and keep their work`,
    load: async () => (await import('./commands/steer')).cancel,
  },
  {
    name: 'status',
    options: ['plan', 'json'],
    group: views,
    summary: () => t`show the latest run and every story`,
    load: async () => (await import('./commands/views')).status,
  },
  {
    name: 'logs',
    args: '[iteration|goal]',
    options: ['follow', 'raw'],
    group: views,
    summary: () => t`replay the latest run, or show the conversation of one iteration or of the goal check`,
    load: async () => (await import('./commands/logs')).logs,
  },
  {
    name: 'report',
    options: ['plan'],
    group: views,
    summary: () => t`print the review as Markdown, for a pull request`,
    load: async () => (await import('./commands/views')).report,
  },
  action('approve', '<id>', () => t`accept a story, with any parked work, if nothing gets worse`),
  action('retry', '<id> [why]', () => t`open a story again, with a note for the agent`),
  action('skip', '<id>', () => t`leave a story out`),
  action('undo', '<id>', () => t`revert a story in a new commit, and open it again`),
  {
    name: 'finish',
    options: ['merge', 'pr', 'fix', 'plan', 'verify', 'sandbox'],
    group: actions,
    summary: () => t`check the branch in a clean checkout; merge it, or open a pull request`,
    load: async () => (await import('./commands/finish')).finishBranch,
  },
  {
    name: 'init',
    options: ['agent', 'verify', 'sandbox', 'chat', 'remove', 'ci'],
    group: setup,
    summary: () => t`find the agent and the verifiers, and write the config`,
    load: async () => (await import('./commands/init')).setUp,
  },
  {
    name: 'plan',
    args: '[goal]',
    options: ['plan', 'fromProblems', 'fromIssues', 'verify', 'agent', 'model', 'sandbox'],
    group: setup,
    summary: () => t`draft stories from a goal, a file, problems or GitHub issues`,
    load: async () => (await import('./commands/plan')).plan,
  },
  {
    name: 'doctor',
    options: ['plan', 'live'],
    group: setup,
    summary: () => t`check git, the config, the plan, agents and verifiers`,
    load: async () => (await import('./commands/doctor')).checkSetup,
  },
  {
    name: 'ci',
    args: '<step> [folder] [number]',
    options: ['plan', 'agent'],
    group: setup,
    summary: () => t`one step of the workflow that "init --ci" writes: list, work or land`,
    load: async () => (await import('./commands/loops')).ci,
  },
  {
    name: 'demo',
    options: [],
    group: setup,
    summary: () => t`watch a loop on a sample project; needs no account`,
    load: async () => (await import('./commands/loops')).demo,
  },
  {
    name: 'next',
    options: ['plan', 'maxIterations', 'maxHours', 'verify'],
    group: chats,
    summary: () => t`hand the next story to a subagent`,
    load: async () => (await import('./commands/subagent')).subagent,
  },
  {
    name: 'judge',
    options: ['blocked', 'testsChanged'],
    group: chats,
    summary: () => t`check a subagent's story, and commit it if it is done`,
    load: async () => (await import('./commands/subagent')).subagent,
  },
  {
    name: 'hook',
    args: '<cursor|claude>',
    options: [],
    group: chats,
    summary: () => t`answer a chat's hook, with JSON on stdin and stdout`,
    load: async () => {
      const { hook } = await import('./hook');
      return ({ args: [host = ''] }) => hook(host, () => import('./hook-answer'));
    },
  },
];
