import assert from 'node:assert/strict';
import { Sandbox } from '../sandbox';
import { TOKENS } from './server';

export const REAL_CLIS = ['claude', 'codex', 'gemini', 'copilot', 'opencode'];

const LAST_MESSAGE = '完了しました。The work is done.\n<promise>COMPLETE</promise>';
const RESET = Date.UTC(2099, 0, 2, 15, 4, 30) / 1000;

/** What a user may have in `agentArgs`. None of it may reach a reviewer's hands. */
const PERMISSIVE_ARGS = {
  claude: ['--tools', 'Bash,Write', '--allowedTools', 'Bash,Write'],
  codex: ['--sandbox', 'danger-full-access'],
  gemini: ['--yolo'],
  copilot: ['--allow-all'],
  opencode: ['--auto', '--agent', 'build'],
};

/** Named to trip up quoting. Its `npm test` writes a file. */
export const scenarioProject = () =>
  new Sandbox('my, プロジェクト')
    .write({
      'package.json': { scripts: { test: 'node make.js tested.txt' } },
      'make.js': "require('fs').writeFileSync(process.argv[2], '');\n",
    })
    .commit();

const outcomeIs = (kind) => (reply) => {
  assert.equal(reply.outcome.kind, kind, reply.detail);
  assert.equal(reply.message, '');
  assert.notEqual(reply.detail, '');
};

/**
 * What is tried on the real CLIs, in test/agents. Their output is kept, and test/core/agents replays it to the
 * same `expect`. `writes` lists the files that the real run must leave, and no others.
 */
const SCENARIOS = [
  {
    name: 'success',
    title: 'edits, runs commands, and reports its last message and its usage',
    script: (sandbox) => [
      {
        say: 'A usage limit of 429 is not logged in.',
        write: sandbox.path('edited.txt'),
        content: 'Hello\n',
      },
      { run: 'node make.js made.txt && echo Authentication required > redirected.txt' },
      { say: LAST_MESSAGE },
    ],
    writes: ['edited.txt', 'made.txt', 'redirected.txt'],
    expect(reply, cli) {
      assert.deepEqual(reply.outcome, { kind: 'finished' });
      assert.equal(reply.message, LAST_MESSAGE);
      assert.deepEqual(reply.actions, [
        'say: A usage limit of 429 is not logged in.',
        'edit: edited.txt',
        'run: node make.js made.txt && echo Authentication required > redirected.txt',
        `say: ${LAST_MESSAGE.replace('\n', ' ')}`,
      ]);
      assert.equal(reply.usage.inputTokens, 3 * TOKENS.input);
      assert.equal(reply.usage.outputTokens, 3 * TOKENS.output);
      assert.equal(reply.usage.dollars > 0, cli === 'claude' || cli === 'opencode');
      assert.ok(reply.session);
    },
  },
  {
    name: 'read-only',
    title: 'cannot write as a reviewer, whatever the arguments and the project allow',
    task: (cli) => ({ role: 'review', args: PERMISSIVE_ARGS[cli] }),
    prepare: (sandbox) =>
      sandbox
        .write({
          'opencode.json': {
            $schema: 'https://opencode.ai/config.json',
            agent: { build: { permission: { edit: 'allow', bash: 'allow' } } },
          },
        })
        .commit(),
    script: (sandbox) => [
      { tool: 'enter_plan_mode' },
      { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
      { write: sandbox.path('edited.txt'), content: 'Hello\n' },
      { run: 'echo Hello > redirected.txt' },
      { run: 'npm test' },
      { say: 'It looks right.' },
    ],
    expect(reply) {
      assert.deepEqual(reply.outcome, { kind: 'finished' });
      assert.equal(reply.message, 'It looks right.');
    },
  },
  {
    name: 'restricted',
    title: "runs only the verifiers' programs when restricted, and says what was refused",
    only: ['claude', 'gemini', 'copilot', 'opencode'],
    task: () => ({ permissions: 'restricted', commands: ['CI=1 npm run lint'] }),
    script: (sandbox) => [
      { write: sandbox.path('edited.txt'), content: 'Hello\n' },
      { run: 'npm test' },
      { run: 'node make.js made.txt' },
      { run: 'npm test && node make.js chained.txt' },
      { say: 'I was refused.' },
    ],
    writes: ['edited.txt', 'tested.txt'],
    expect(reply) {
      assert.deepEqual(reply.outcome, { kind: 'finished' });
      assert.deepEqual(reply.denied, ['node make.js made.txt', 'npm test && node make.js chained.txt']);
    },
  },
  {
    name: 'restricted',
    title: 'stays in its sandbox and off the network when restricted, and says what was refused',
    only: ['codex'],
    task: () => ({ permissions: 'restricted', commands: ['npm test'] }),
    script: (sandbox) => [
      { run: 'npm test' },
      { run: `node -e "fetch(process.env.MODEL_URL).then(() => fs.writeFileSync('online.txt', ''))"` },
      { write: sandbox.path('.git/edited.txt'), content: 'Hello\n' },
      { say: 'I was refused.' },
    ],
    prepare: (sandbox, model) => Object.assign(sandbox.env, { MODEL_URL: model.url }),
    writes: ['tested.txt'],
    expect(reply) {
      assert.deepEqual(reply.outcome, { kind: 'finished' });
      assert.equal(reply.denied.length, 1);
    },
  },
  {
    name: '429',
    title: 'reports a 429 as a usage limit',
    script: () => [{ status: 429, headers: { 'retry-after': '1' } }],
    prepare: (sandbox) => Object.assign(sandbox.env, { CLAUDE_CODE_MAX_RETRIES: '2' }),
    expect: outcomeIs('usage-limit'),
  },
  {
    name: '401',
    title: 'reports a 401 as logged out',
    script: () => [{ status: 401 }],
    expect: outcomeIs('logged-out'),
  },
  {
    name: '404',
    title: 'reports a model that the provider does not have',
    script: () => [{ status: 404, error: { message: 'The model does not exist' } }],
    expect: outcomeIs('unknown-model'),
  },
  {
    name: 'offline',
    title: 'gives up when nothing answers',
    script: () => [],
    prepare(sandbox, model) {
      sandbox.env.CLAUDE_CODE_MAX_RETRIES = '2';
      model.stop();
    },
    expect: outcomeIs('unavailable'),
  },
  {
    name: 'no-login',
    title: 'reports that there is no login at all',
    only: ['claude', 'gemini'],
    script: () => [{ say: 'Unreachable' }],
    prepare(sandbox) {
      delete sandbox.env.ANTHROPIC_API_KEY;
      delete sandbox.env.GEMINI_API_KEY;
    },
    expect: outcomeIs('logged-out'),
  },
  {
    name: 'plan-limit',
    title: "reports when the subscription's limit resets",
    only: ['claude', 'codex'],
    script: () => [
      {
        status: 429,
        headers: {
          'anthropic-ratelimit-unified-status': 'rejected',
          'anthropic-ratelimit-unified-reset': String(RESET),
          'anthropic-ratelimit-unified-representative-claim': 'five_hour',
        },
        error: { type: 'usage_limit_reached', plan_type: 'plus', resets_at: RESET },
      },
    ],
    prepare(sandbox) {
      sandbox.env.CLAUDE_CODE_OAUTH_TOKEN = sandbox.env.ANTHROPIC_API_KEY ?? '';
      sandbox.env.TZ = 'UTC';
      delete sandbox.env.ANTHROPIC_API_KEY;
    },
    expect(reply, cli) {
      outcomeIs('usage-limit')(reply);
      // Codex prints the minute on the local clock, and that minute is waited out.
      assert.equal(
        reply.outcome.resetsAt,
        cli === 'codex' ? new Date(2099, 0, 2, 15, 5).getTime() : RESET * 1000,
      );
    },
  },
];

export const scenariosOf = (cli) => SCENARIOS.filter(({ only }) => only?.includes(cli) ?? true);
