import { t } from '@vscode/l10n';
import { COMMON_OPTIONS, OWN_OPTIONS } from '../core/api';
import type { Call, Options } from './options';

export interface Command {
  name: string;
  /** `<required>` and `[optional]` */
  args?: string;
  options: (keyof Options)[];
  summary: string;
  /** What it loads gives the exit code. */
  load: () => Promise<(call: Call) => number | Promise<number>>;
}

const action = (name: string, args: string, summary: string): Command => ({
  name,
  args,
  options: ['plan'],
  summary,
  load: async () => (await import('./commands/steer')).decide,
});

/** Every command, under its heading in the help. */
export const commandGroups = (): Record<string, Command[]> => ({
  [t`Loops:`]: [
    {
      name: 'run',
      args: '[prompt]',
      options: [...OWN_OPTIONS.stories, ...OWN_OPTIONS.prompt, 'chat', ...COMMON_OPTIONS],
      summary: t`work through the plan, or repeat one prompt until it is true`,
      load: async () => (await import('./commands/loops')).run,
    },
    {
      name: 'fix',
      options: [...OWN_OPTIONS.fix, ...COMMON_OPTIONS],
      summary: t`hand failures to the agent until the verifiers are green`,
      load: async () => (await import('./commands/loops')).fix,
    },
    {
      name: 'cancel',
      options: ['afterIteration'],
      summary: t`stop this repository's loops, and keep their work`,
      load: async () => (await import('./commands/steer')).cancel,
    },
  ],
  [t`What is happening:`]: [
    {
      name: 'status',
      options: ['plan', 'json'],
      summary: t`show the latest run and every story`,
      load: async () => (await import('./commands/views')).status,
    },
    {
      name: 'logs',
      args: '[iteration|goal]',
      options: ['follow', 'raw'],
      summary: t`replay the latest run, or show the conversation of one iteration or of the goal check`,
      load: async () => (await import('./commands/logs')).logs,
    },
    {
      name: 'report',
      options: ['plan'],
      summary: t`print the review as Markdown, for a pull request`,
      load: async () => (await import('./commands/views')).report,
    },
  ],
  [t`Your part:`]: [
    action('approve', '<id>', t`accept a story, with any parked work, if nothing gets worse`),
    action('retry', '<id> [why]', t`open a story again, with a note for the agent`),
    action('skip', '<id>', t`leave a story out`),
    action('undo', '<id>', t`revert a story in a new commit, and open it again`),
    {
      name: 'finish',
      options: ['merge', 'pr', 'fix', 'plan', 'verify', 'sandbox'],
      summary: t`check the branch in a clean checkout; merge it, or open a pull request`,
      load: async () => (await import('./commands/finish')).finishBranch,
    },
  ],
  [t`Setting up:`]: [
    {
      name: 'init',
      options: ['agent', 'verify', 'sandbox', 'chat', 'remove', 'ci'],
      summary: t`find the agent and the verifiers, and write the config`,
      load: async () => (await import('./commands/init')).setUp,
    },
    {
      name: 'plan',
      args: '[goal]',
      options: ['plan', 'fromProblems', 'fromIssues', 'verify', 'agent', 'model', 'sandbox'],
      summary: t`draft stories from a goal, a file, problems or GitHub issues`,
      load: async () => (await import('./commands/plan')).plan,
    },
    {
      name: 'doctor',
      options: ['plan', 'live'],
      summary: t`check git, the config, the plan, agents and verifiers`,
      load: async () => (await import('./commands/doctor')).checkSetup,
    },
    {
      name: 'ci',
      args: '<step> [folder] [number]',
      options: ['plan', 'agent'],
      summary: t`one step of the workflow that "init --ci" writes: list, work or land`,
      load: async () => (await import('./commands/loops')).ci,
    },
    {
      name: 'demo',
      options: [],
      summary: t`watch a loop on a sample project; needs no account`,
      load: async () => (await import('./commands/loops')).demo,
    },
  ],
  [t`For a chat's agent and hooks:`]: [
    {
      name: 'next',
      options: ['plan', 'maxIterations', 'maxHours', 'verify'],
      summary: t`hand the next story to a subagent`,
      load: async () => (await import('./commands/subagent')).subagent,
    },
    {
      name: 'judge',
      options: ['blocked', 'testsChanged'],
      summary: t`check a subagent's story, and commit it if it is done`,
      load: async () => (await import('./commands/subagent')).subagent,
    },
    {
      name: 'hook',
      args: '<cursor|claude>',
      options: [],
      summary: t`answer a chat's hook, with JSON on stdin and stdout`,
      load: async () => {
        const { hook } = await import('./hook');
        return ({ args: [host = ''] }) => hook(host, () => import('./hook-answer'));
      },
    },
  ],
});
