import * as z from 'zod/mini';
import { AGENT_NAMES, LOCAL_PAGE, MAX_SECONDS } from './values';

const about = <T extends z.ZodMiniType>(schema: T, description: string): T =>
  schema.check(z.describe(description));
const optional = <T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> =>
  about(z.optional(schema), description);
const preset = <T extends z.ZodMiniType>(
  schema: T,
  value: z.core.util.NoUndefined<z.output<T>>,
  description: string,
): z.ZodMiniDefault<T> => about(z._default(schema, value), description);

const text = z.string().check(z.minLength(1));
const globs = z.array(text);
const count = z.int().check(z.minimum(1));
const amount = z.number().check(z.positive());
const seconds = amount.check(z.maximum(MAX_SECONDS));

const agent = z.union([
  z.enum(AGENT_NAMES),
  z.strictObject({
    command: about(
      z.array(z.string()).check(z.minLength(1)),
      'A program and its arguments. It gets the prompt on standard input.',
    ),
  }),
]);

const when = optional(
  z.enum(['always', 'final']),
  '`final` runs it only at the final gate, for slow checks.',
);

export const verifierSchema = z.union([
  about(text, 'A shell command. Exit 0 is green.'),
  z.strictObject({
    run: about(text, 'A shell command. Exit 0 is green.'),
    timeoutSeconds: optional(seconds, 'After this long it is ended and counts as red. The default is 1800.'),
    when,
  }),
  z.strictObject({
    absent: about(text, 'Literal text that must not occur. Each match is a problem.'),
    in: optional(globs, 'Globs of the files to search. The default is all files.'),
    when,
  }),
  z.strictObject({
    page: about(
      text.check(z.regex(LOCAL_PAGE)),
      'The address of a page on this machine, to open in a browser.',
    ),
    serve: about(text, 'A shell command that serves the page, and keeps running.'),
    shows: optional(z.array(text), 'Texts that the page must show.'),
    timeoutSeconds: optional(seconds, 'The time limit for server and page together. The default is 120.'),
    when,
  }),
]);

/** The one definition of the configuration. Its type, its JSON schema and its reference all come from here. */
export const configSchema = z.strictObject({
  agent: optional(agent, 'The agent CLI, or a command of your own. Unset: the first one that is installed.'),
  model: optional(text, "The model to ask the agent for. Unset: the agent's own default."),
  agentArgs: preset(z.array(z.string()), [], 'More arguments for the agent CLI.'),
  retryModel: optional(text, "A stronger model for a story's last attempt."),
  fallbackAgent: optional(
    agent,
    'The agent that takes over while the first is at its usage limit or offline.',
  ),
  reviewer: preset(
    z.union([
      z.boolean(),
      z.strictObject({
        agent: optional(agent, 'The agent that reviews. Unset: the one that does the work.'),
        model: optional(text, 'The model that reviews.'),
      }),
    ]),
    false,
    'Have a second, read-only agent review work that passed the checks.',
  ),
  permissions: preset(
    z.enum(['full', 'restricted']),
    'full',
    "`full` lets the agent run any command without asking. `restricted` allows only the verifiers' programs.",
  ),
  sandbox: preset(
    z.union([
      z.boolean(),
      z.strictObject({
        write: optional(
          z.array(text),
          'More folders and files that may be written, such as `~/.config/tool`.',
        ),
      }),
    ]),
    false,
    'Keep the agent, the checks and the commit hooks from writing outside the project, and hide your credentials.',
  ),
  verifiers: optional(
    z.array(verifierSchema),
    'The checks that decide whether work is done. Unset: detected.',
  ),
  maxIterations: optional(
    count,
    'The cap on iterations. Unset: 10 for `fix`, else 20 or twice the open stories, whichever is more.',
  ),
  maxAttempts: preset(count, 3, 'A story is parked after this many rejected attempts.'),
  maxHours: optional(amount, 'The run stops after this many hours.'),
  maxCost: optional(amount, 'The run stops once the agent has reported this cost, in US dollars.'),
  maxTokens: optional(
    count,
    'The run stops once the agent has reported this many tokens, input and output together.',
  ),
  agentTimeoutSeconds: preset(seconds, 3600, 'The time limit for the agent in one iteration.'),
  idleTimeoutSeconds: optional(
    seconds,
    'The agent is ended after printing nothing for this long. Unset: 900, and no limit for a custom agent.',
  ),
  protect: preset(globs, [], 'Globs of files that the agent may not change.'),
  allow: optional(globs, 'Globs of the only files that the agent may change. Unset: all.'),
  testEdits: optional(
    z.enum(['explain', 'forbid']),
    '`explain` lets the agent change existing tests if it says why. `forbid` puts them back. Unset: `forbid` for `fix`, else `explain`.',
  ),
  baseline: preset(
    z.enum(['improve', 'tolerate']),
    'improve',
    'Failures that are there at the start: `improve` makes them part of the work, `tolerate` ignores them.',
  ),
  requireProof: preset(
    z.boolean(),
    false,
    'Refuse a story that solves no known problem, unless a test of its own is shown to depend on the change.',
  ),
  mutants: preset(
    z.int().check(z.minimum(0)),
    5,
    "How many one-token changes of a story's code are tried, at most, to see whether its new tests notice. 0 turns them off.",
  ),
  testsFirst: preset(
    z.boolean(),
    false,
    "Have a separate call write a story's tests before the work, so that a new feature can be proven. It costs one more agent call for each story, and two at most.",
  ),
  goalCheck: preset(
    z.boolean(),
    false,
    'When all stories are done, have a read-only agent compare the work with the goal, and add a story for each gap. It costs one or two more agent calls for each run, and those stories.',
  ),
  branch: preset(
    text,
    'auto',
    "Where stories are committed: `current`, a name, or `auto` for the plan's `branchName`, else a new branch when on the default one.",
  ),
  commitMessage: optional(
    text,
    "The subject of the loop's commits, with `{id}` and `{title}`. Unset: `feat: [{id}] {title}` for a story.",
  ),
  notify: optional(text, 'A shell command that is run when a loop ends or needs you.'),
  setup: optional(text, 'A shell command that makes a new worktree usable, such as `npm ci`.'),
  copy: preset(globs, [], 'Globs of ignored files that a new worktree needs, such as `.env`.'),
});

/** The schema of the file as people write it. */
export function configJsonSchema(): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
}
