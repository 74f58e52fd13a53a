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
  const checks = verifiers.map((one) => `    ${JSON.stringify(shorthand(one))}`).join(',\n');
  /** For each key what it is about, an example, and the value that was chosen. */
  const keys: Record<string, [about: string, example: string, chosen?: string | false]> = {
    agent: [
      t`One of ${[...AGENT_NAMES, '{ "command": ["my-agent"] }'].join(', ')}. Unset: the first one that is installed.`,
      '"cursor"',
      agent && `"${agent}"`,
    ],
    verifiers: [
      t`The commands that decide whether work is done. Exit 0 is green. Unset: they are detected.`,
      '["npm test"]',
      checks && `[\n${checks}\n  ]`,
    ],
    setup: [
      t`Installs the dependencies in a clean checkout: for "finish", a worktree or CI.`,
      '"npm ci"',
      JSON.stringify(setup),
    ],
    maxAttempts: [t`How often a story is tried before it is parked.`, '3'],
    protect: [t`Globs of the files that the agent may not change.`, '["migrations/**"]'],
    permissions: [t`With "restricted", the agent may run only the verifiers' programs.`, '"full"'],
  };
  for (const { key, gives, costs } of extrasOnOffer()) keys[key] = [`${gives}\n  // ${costs}`, 'true'];
  if (sandbox !== undefined) {
    const about = t`Keeps the agent and the checks from writing outside the project. It works on this machine.`;
    keys.sandbox = [about, 'true', sandbox && 'true'];
  }
  // The examples come first, so that removing the comment marks from one is all that it takes.
  const examples = Object.entries(keys).flatMap(([key, [about, example, chosen]]) =>
    chosen ? [] : `  // ${about}\n  // "${key}": ${example},`,
  );
  if (awaitsBrowser) examples.push(`  // ${browserAdvice()}\n  // ${JSON.stringify(awaitsBrowser)}`);
  const set = Object.entries(keys).flatMap(([key, [about, , chosen]]) =>
    chosen ? `  // ${about}\n  "${key}": ${chosen}` : [],
  );
  return `{\n${[...examples, set.join(',\n\n')].join('\n\n').trimEnd()}\n}\n`;
}

export const browserAdvice = (): string =>
  t`With Chrome, Edge or Chromium installed, this verifier would check the page too:`;
