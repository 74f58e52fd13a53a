import { type HostName, HOSTS, launcherOf, promptFileOf } from '../../agents/chat/hosts';
import type { Config } from '../../config/config';

/** A Markdown file for a host's agent. */
export interface Document {
  /** From the host's folder. */
  path: string;
  front: Record<string, string | boolean>;
  body: string;
}

export type Fence = Pick<Config, 'allow' | 'protect'>;

/** In Cursor, `/name` calls a subagent as well as a command, so the two cannot share a name. */
const SUBAGENTS: Record<HostName, string> = { cursor: 'ralph-story', claude: 'ralph-loop' };

const cliOf = (host: HostName): string => `./${launcherOf(host)}`;

const startCommand = (host: HostName): Document => ({
  path: 'commands/ralph-loop.md',
  front: {
    description: 'Repeat a prompt in this chat until its promise is given and the checks are green',
    'argument-hint': '"PROMPT" [--max-iterations N] [--completion-promise TEXT] [--verify COMMAND]',
  },
  body: `The user has asked for a Ralph loop. A hook has read their message and started it. Never put their words into a shell command.

1. Read \`${HOSTS[host].stateFiles[0]}\`. Its body is the task, and its front matter has the cap and the completion promise. Do not edit it.
2. Tell the user the cap and the promise in one line, then work on the task. Do not commit.
3. Whenever you stop, the loop runs the project's checks and sends the task back with whatever still fails. Only when the promise is entirely true, write it in a \`<promise>\` tag on a line of its own. If you cannot go on without a person, write \`<blocked>what you need</blocked>\`.

If that file does not exist, the hook has not run. Start the loop as the \`ralph\` skill says or, if the user gave no task, work through the plan as it says.`,
});

const cancelCommand = (host: HostName, name: string): Document => ({
  path: `commands/${name}.md`,
  front: {
    description: 'Stop the Ralph loop, and keep its work',
    'allowed-tools': `Bash(${cliOf(host)} cancel)`,
  },
  body: `Run \`${cliOf(host)} cancel\` in the project's folder, and tell the user what it prints. Do nothing else.`,
});

const ways = (host: HostName): string => `| Way | Start it with | Choose it for |
| --- | --- | --- |
| Runner | \`ralph-loop run\` in a terminal, or the editor command \`ralph-loop\` | Long or unattended work. Each iteration has a fresh context, and cost and time are limited. It needs an agent CLI. |
| Subagent | "Use the ${SUBAGENTS[host]} subagent until the plan is done" | A plan of stories without leaving the chat. Each story has a fresh context and a commit. |
| Hook | \`/ralph-loop "PROMPT" --max-iterations 10 --completion-promise DONE\` | One task with no plan, while you watch. The context grows with each iteration, and nothing is committed. |`;

const helpCommand = (host: HostName): Document => ({
  path: 'commands/ralph-loop-help.md',
  front: { description: 'Explain Ralph Loop, and which way of running it to choose' },
  body: `Show the user the following, in their language. Start nothing.

Ralph Loop gives an agent the same job again and again until the project's own checks say that it is done. There are three ways to run it, with the same checks and the same guard. When in doubt, choose the runner.

${ways(host)}

- A hook loop ends when the promise is given **and** the checks are green, at its cap (20 unless set), after three iterations that change nothing, or when you stop the agent.
- \`/cancel-ralph\` stops any loop and keeps its work.
- Claude Code overrides a stop hook after eight rounds in a row without a tool call, and does not tell it. A loop that has been quiet for 30 minutes shows as stalled, and no longer holds the working tree.
- The checks are the \`verifiers\` in \`.ralph/config.json\`, or else those that are detected.`,
});

const skill = (host: HostName): Document => ({
  path: 'skills/ralph/SKILL.md',
  front: {
    name: 'ralph',
    description:
      'Start, cancel or investigate a Ralph loop. Use when the user wants a task repeated until it is verified, a plan worked through, a loop stopped, or asks why one is stuck.',
  },
  body: `Run every command in the project's folder. They run the project's checks, so give them a long time limit.

## Start

${ways(host)}

To repeat one task in this chat:

1. With your file tool, never with a shell, write the task word for word to \`${promptFileOf(host)}\`.
2. Run \`${cliOf(host)} run --chat ${host} --prompt-file ${promptFileOf(host)} --max-iterations N\`. If the user named a promise, add \`--completion-promise 'TEXT'\`.
3. Do what it prints.

To work through the plan, call the \`${SUBAGENTS[host]}\` subagent once for each story, one call at a time, and edit nothing meanwhile. Stop when a call reports that the run has ended. The \`ralph-verifier\` subagent can read a story's commit afterwards.

## Cancel

Run \`${cliOf(host)} cancel\`, and report the iteration that it names.

## Investigate a stuck loop

1. \`${cliOf(host)} status\` shows the run and why each story is parked. "Stalled" means that the chat stopped calling the loop: cancel it, or start again.
2. \`${cliOf(host)} logs\` replays the run, and \`logs N\` prints the full output of iteration N.
3. \`${cliOf(host)} doctor\` tries the configuration and the checks.
4. Tell the user the cause: a story that is too large, a check that cannot pass, a missing tool. Suggest \`retry ID "WHY"\`, \`skip ID\` or \`approve ID\`, and leave that decision to them. Never weaken a check or mark a story as done.`,
});

const executor = (host: HostName, name: string): Document => ({
  path: `agents/${name}.md`,
  front: {
    name,
    description:
      'The ralph-loop subagent. Does the next story of the Ralph plan, and has the checks judge it. One call does one story. Call it again for the next, never twice at once.',
    model: 'inherit',
  },
  body: `You do exactly one story. Run these commands in the project's folder, with a long time limit: they run the project's checks.

1. Run \`${cliOf(host)} next\`. It prints the story and the rules, or says that the run has ended.
2. Do the story.
3. Run \`${cliOf(host)} judge\`, and do what it says. If it prints another attempt, go back to step 2.
4. Report the story, the verdict and whether the run has ended, in the words that \`judge\` printed. Do not run \`next\` again.

Only \`judge\` marks a story as done and commits it. Never edit the plan, and never commit.`,
});

const verifier = (host: HostName): Document => ({
  path: 'agents/ralph-verifier.md',
  front: {
    name: 'ralph-verifier',
    description:
      'Reads a finished Ralph story against its acceptance criteria, and changes nothing. Use it for a story whose evidence is only "claimed".',
    model: 'inherit',
    ...(host === 'cursor' ? { readonly: true } : { tools: 'Read, Grep, Glob' }),
  },
  body: `You check somebody else's work, and change nothing.

1. Find the story in the plan, which is \`.ralph/prd.json\` unless you are told of another.
2. For each acceptance criterion, find the code that meets it and the test that would fail without it.
3. Look for stubs, hard-coded results, weakened tests and suppressed warnings.

Report each criterion as met, unmet or untested, with file and line. Your report is advice for the user: it neither closes a story nor opens one.`,
});

function rule(host: HostName, { allow, protect }: Fence): Document {
  const globs = (patterns: string[]): string => patterns.map((pattern) => `\`${pattern}\``).join(', ');
  const limits = [
    `Do not change ${globs(['.ralph/config.json', ...protect])}.`,
    allow && `Change only ${globs(allow) || 'the progress file'}.`,
    'Do not mark a story as done, and do not commit. The loop does both.',
  ].filter(Boolean);
  return {
    path: host === 'cursor' ? 'rules/ralph-loop.mdc' : 'rules/ralph-loop.md',
    front: { description: 'What a Ralph loop may change', ...(host === 'cursor' && { alwaysApply: true }) },
    body: `While you work in a Ralph loop, it undoes changes that break these rules:\n\n- ${limits.join('\n- ')}`,
  };
}

export const documentsFor = (host: HostName, fence: Fence): Document[] => [
  startCommand(host),
  cancelCommand(host, 'cancel-ralph'),
  cancelCommand(host, 'ralph-cancel'),
  helpCommand(host),
  executor(host, SUBAGENTS[host]),
  verifier(host),
  skill(host),
  rule(host, fence),
];

/** What earlier versions installed. A project that has it keeps it, and no other gets it. */
export function formerDocuments(host: HostName): Document[] {
  if (host !== 'cursor') return [];
  const { folder, stateFiles } = HOSTS[host];
  const subagent = executor(host, 'ralph-loop');
  const redirect = `If \`${stateFiles[0]}\` exists, you were called in place of the command: follow \`${folder}/${startCommand(host).path}\` instead of this file.`;
  return [{ ...subagent, body: `${redirect}\n\n${subagent.body}` }];
}
