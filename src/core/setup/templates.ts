import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';
import { AGENT_NAMES, type AgentName } from '../config/values';
import { shorthand } from '../config/verifier';

export interface Choice {
  agent?: AgentName;
  verifiers: Verifier[];
  setup?: string;
  /** A page verifier that would suit the project, but keep a loop from starting on this machine. */
  awaitsBrowser?: Verifier;
  /** Unset where it would not work, and so is not offered. */
  sandbox?: boolean;
}

/** A setting that buys more evidence with more agent calls, and so is off until the user asks for it. */
export interface Extra {
  key: 'testsFirst' | 'goalCheck';
  name: string;
  gives: string;
  costs: string;
}

export const extrasOnOffer = (): Extra[] => [
  {
    key: 'testsFirst',
    name: t`Tests first`,
    gives: t`A separate call writes each story's tests before the work, so that a new feature can be proven.`,
    costs: t`One more agent call for each story, and two at most.`,
  },
  {
    key: 'goalCheck',
    name: t`Goal check`,
    gives: t`At the end, an agent compares the work with the goal, and adds a story for each gap.`,
    costs: t`One or two more agent calls for each run, and those stories.`,
  },
];

/** A first configuration. What was not chosen stays a comment, so that detection and the defaults apply. */
export function configText({ agent, verifiers, setup, awaitsBrowser, sandbox }: Choice): string {
  const keys: { about: string; example: string; chosen?: string | false }[] = [
    {
      about: t`One of ${[...AGENT_NAMES, '{ "command": ["my-agent"] }'].join(', ')}. Unset: the first one that is installed.`,
      example: '"agent": "cursor"',
      chosen: agent && `"agent": "${agent}"`,
    },
    {
      about: t`The commands that decide whether work is done. Exit 0 is green. Unset: they are detected.`,
      example: '"verifiers": ["npm test"]',
      chosen:
        verifiers.length > 0 &&
        `"verifiers": [\n${verifiers.map((one) => `    ${JSON.stringify(shorthand(one))}`).join(',\n')}\n  ]`,
    },
    {
      about: t`Installs the dependencies in a new worktree, and in CI.`,
      example: '"setup": "npm ci"',
      chosen: setup && `"setup": ${JSON.stringify(setup)}`,
    },
    ...extrasOnOffer().map(({ key, gives, costs }) => ({
      about: `${gives}\n  // ${costs}`,
      example: `"${key}": true`,
    })),
    { about: t`How often a story is tried before it is parked.`, example: '"maxAttempts": 3' },
    { about: t`Globs of the files that the agent may not change.`, example: '"protect": ["migrations/**"]' },
    {
      about: t`With "restricted", the agent may run only the verifiers' programs.`,
      example: '"permissions": "full"',
    },
  ];
  if (sandbox !== undefined) {
    const about = t`Keeps the agent and the checks from writing outside the project. It works on this machine.`;
    keys.push({ about, example: '"sandbox": true', chosen: sandbox && '"sandbox": true' });
  }
  // The examples come first, so that removing the comment marks from one is all that it takes.
  const examples = keys.flatMap(({ about, example, chosen }) =>
    chosen ? [] : `  // ${about}\n  // ${example},`,
  );
  if (awaitsBrowser) examples.push(`  // ${browserAdvice()}\n  // ${JSON.stringify(awaitsBrowser)}`);
  const set = keys.flatMap(({ about, chosen }) => (chosen ? `  // ${about}\n  ${chosen}` : []));
  return `{\n${[...examples, set.join(',\n\n')].join('\n\n').trimEnd()}\n}\n`;
}

export const browserAdvice = (): string =>
  t`With Chrome, Edge or Chromium installed, this verifier would check the page too:`;

/** A first AGENTS.md. Agents read it, so it is in English. */
export function agentsGuide(verifiers: Verifier[]): string {
  const commands = verifiers.flatMap((verifier) => ('run' in verifier ? verifier.run : []));
  const checks = ['## Checks', '', 'Work is done when these pass:', '', '```sh', ...commands, '```', ''];
  return [
    '# Notes for coding agents',
    '',
    ...(commands.length > 0 ? checks : []),
    '## Conventions',
    '',
    '- Follow the style of the code around your change.',
    '- Add a test for each new behaviour.',
    '- Fix the cause of a failure. Do not weaken, skip or delete a check to make it pass.',
    '',
  ].join('\n');
}
