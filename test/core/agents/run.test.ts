import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { AGENT_NAMES } from '../../../src/core/config/values';
import { callAgent } from '../../support/agent-call';
import { fakeCli } from '../../support/recorded-cli';
import { Sandbox } from '../../support/sandbox';

const custom = (source, task, sandbox = new Sandbox()) =>
  callAgent(sandbox.write({ 'agent.js': source }), { command: ['node', 'agent.js'] }, task);

describe('a custom agent', () => {
  const REPORT = `const { readFileSync: read } = require('fs');
    console.error('noise');
    console.log(JSON.stringify({ env: process.env, cwd: process.cwd(), args: process.argv.slice(2),
      stdin: read(0, 'utf8'), file: read(process.env.RALPH_PROMPT_FILE, 'utf8') }));`;

  it('gets the prompt twice, the root, the arguments and the variables', async () => {
    const sandbox = new Sandbox();
    const task = {
      prompt: '直して $(date)',
      iteration: 7,
      story: { id: 'a b', attempt: 2 },
      model: 'big',
      args: ['-v'],
    };
    const reply = await custom(REPORT, task, sandbox);
    const { env, ...seen } = JSON.parse(reply.message);
    assert.deepEqual(seen, { cwd: sandbox.root, args: ['-v'], stdin: task.prompt, file: task.prompt });
    assert.deepEqual(
      [env.RALPH_ROLE, env.RALPH_ITERATION, env.RALPH_STORY_ID, env.RALPH_ATTEMPT, env.RALPH_MODEL],
      ['work', '7', 'a b', '2', 'big'],
    );
    assert.equal(env.RALPH_PROMPT_FILE, path.join(sandbox.dir, 'logs', '1-agent.prompt.md'));
    assert.deepEqual([reply.outcome, reply.usage], [{ kind: 'finished' }, {}]);
  });

  it("inherits no outer loop's story, and is not told a secret", async () => {
    const sandbox = new Sandbox();
    Object.assign(sandbox.env, { RALPH_STORY_ID: 'outer', DEPLOY_TOKEN: 'tok_1234567890' });
    const reply = await custom(REPORT, { prompt: 'It printed tok_1234567890' }, sandbox);
    const { env } = JSON.parse(reply.message);
    assert.equal(env.RALPH_STORY_ID, undefined);
    assert.equal(fs.readFileSync(env.RALPH_PROMPT_FILE, 'utf8'), 'It printed ***');
  });

  for (const [code, kind] of [
    [0, 'finished'],
    [75, 'usage-limit'],
    [1, 'crashed'],
  ]) {
    it(`is ${kind} at exit ${code}, whatever it prints`, async () => {
      const reply = await custom(`console.error('Not logged in'); process.exitCode = ${code}`);
      assert.deepEqual([reply.outcome, reply.detail], [{ kind }, 'Not logged in']);
    });
  }

  for (const limit of ['timeoutSeconds', 'idleTimeoutSeconds']) {
    it(`is ended by ${limit}`, async () => {
      const reply = await custom('setInterval(() => {}, 1000)', { [limit]: 0.2 });
      assert.equal(reply.outcome.kind, 'timed-out');
    });
  }

  it('may be silent for as long as it likes, unlike an agent CLI', async () => {
    const timers = mock.method(globalThis, 'setTimeout').mock;
    const limitsSilence = () => timers.calls.some(({ arguments: [, ms] }) => ms === 900_000);
    try {
      await custom('');
      assert.equal(limitsSilence(), false);
      const sandbox = new Sandbox();
      fakeCli(sandbox, 'claude', 'exit 0');
      await callAgent(sandbox, 'claude');
      assert.equal(limitsSilence(), true);
    } finally {
      timers.restore();
    }
  });

  it('shows its lines, but not a flood of them', async () => {
    const reply = await custom(
      `console.log(Array.from({ length: 50000 }, (_, n) => 'line ' + n).join('\\n'))`,
    );
    assert.deepEqual(reply.actions.slice(0, 2), ['say: line 0', 'say: line 1']);
    assert.ok(reply.actions.length < 1000);
    assert.match(reply.message, /line 49999\s*$/);
  });
});

describe('an agent CLI', () => {
  for (const cli of AGENT_NAMES) {
    it(`${cli} gets the model as one word and the user's arguments, and no file lands in the project`, async () => {
      const sandbox = new Sandbox();
      const calls = fakeCli(sandbox, cli, 'exit 0');
      await callAgent(sandbox, cli, { prompt: 'Work', model: '--yolo', args: ['--effort', 'a b'] });
      const [{ args, prompt }] = calls();
      assert.equal(prompt, 'Work');
      assert.deepEqual(
        args.filter((arg) => arg.includes('--yolo')),
        ['--model=--yolo'],
      );
      assert.equal(args[args.indexOf('--effort') + 1], 'a b');
      assert.deepEqual(fs.readdirSync(sandbox.root), []);
    });
  }
});
