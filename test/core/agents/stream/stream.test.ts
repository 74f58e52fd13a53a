import assert from 'node:assert/strict';
import fs from 'node:fs';
import { exists } from '../../../../src/core/process/identity';
import { callAgent } from '../../../support/agent-call';
import { REAL_CLIS, scenariosOf } from '../../../support/model/scenarios';
import { fakeCli, installProgram, recording, stream } from '../../../support/recorded-cli';
import { Sandbox } from '../../../support/sandbox';

const say = (text, more) => ({ type: 'assistant', message: { content: [{ type: 'text', text }] }, ...more });
const retry = (status) => ({ type: 'system', subtype: 'api_retry', error: 'failed', error_status: status });
const RESULT = { type: 'result', is_error: false };

async function replay(cli, played, task) {
  const sandbox = new Sandbox();
  const calls = fakeCli(sandbox, cli, played);
  return { ...(await callAgent(sandbox, cli, task)), calls: calls() };
}

for (const cli of REAL_CLIS) {
  describe(`the recorded ${cli}`, () => {
    for (const { name, title, task, expect } of scenariosOf(cli)) {
      it(title, async () => expect(await replay(cli, recording(cli, name), task?.(cli)), cli));
    }
  });
}

describe('following a stream', () => {
  it('ends a CLI that lingers after its result, and takes the result', async () => {
    const reply = await replay('claude', stream(say('Done.'), RESULT));
    assert.deepEqual([reply.outcome.kind, reply.message], ['finished', 'Done.']);
    assert.equal(exists(reply.calls[0].pid), false);
  });

  it('ends a CLI that keeps retrying', async () => {
    const reply = await replay('claude', stream(...Array(12).fill(retry(null))));
    assert.equal(reply.outcome.kind, 'unavailable');
  });

  it('does not add up retries that work came between', async () => {
    const rounds = Array(8)
      .fill([retry(401), retry(401), say('Still here.')])
      .flat();
    const reply = await replay('claude', stream(...rounds), { idleTimeoutSeconds: 3 });
    assert.equal(reply.outcome.kind, 'timed-out');
  });

  it('keeps the last message and the denials of a call that is cancelled', async () => {
    const cancel = new AbortController();
    const played = recording('claude', 'restricted').replace(/^(out .*"type":"result"|exit).*$/gm, '');
    const onAction = ({ text }) => text === 'I was refused.' && cancel.abort();
    const reply = await replay('claude', played, { signal: cancel.signal, onAction });
    assert.deepEqual(
      [reply.outcome.kind, reply.message, reply.denied.length],
      ['crashed', 'I was refused.', 2],
    );
  });

  const ENDINGS = [
    ['no output at all', 'claude', ['exit 0'], 'crashed'],
    ['a result with nothing said or done', 'claude', [RESULT, 'exit 0'], 'crashed'],
    ['a version that sends no result', 'claude', [say('Done.'), 'exit 0'], 'finished'],
    ['a failure during shutdown', 'claude', [say('Done.'), RESULT, 'exit 1'], 'finished'],
    [
      'a limit that extra usage covers',
      'claude',
      [{ type: 'rate_limit_event', rate_limit_info: { status: 'rejected' } }, say('Done.'), RESULT, 'exit 0'],
      'finished',
    ],
    ['a reply about limits', 'claude', [say("You've hit your usage limit"), RESULT, 'exit 0'], 'finished'],
    ['a crash after such a reply', 'claude', [say("You've hit your usage limit"), 'exit 1'], 'crashed'],
    [
      'a crash after a tool printed to stderr',
      'claude',
      [say('Testing.'), 'err not logged in', 'exit 1'],
      'crashed',
    ],
    [
      'a broken event that quotes a tool',
      'claude',
      ['out {"type":"user","content":"rate limit', 'exit 1'],
      'crashed',
    ],
    [
      'no login, before any event',
      'copilot',
      ['err Error: No authentication information found.', 'exit 1'],
      'logged-out',
    ],
    [
      'success after an abort',
      'copilot',
      [
        { type: 'assistant.message', data: { content: 'Starting.' } },
        { type: 'abort' },
        { type: 'result', exitCode: 0 },
        'exit 0',
      ],
      'crashed',
    ],
    [
      'an overload told only by the exit code',
      'gemini',
      [{ type: 'result', status: 'error' }, 'exit 17'],
      'unavailable',
    ],
  ];
  for (const [what, cli, items, kind] of ENDINGS) {
    it(`takes ${what} for ${kind}`, async () => {
      assert.equal((await replay(cli, stream(...items))).outcome.kind, kind);
    });
  }

  it("takes neither the echoed prompt nor a subagent's words for the last message", async () => {
    const echo = { type: 'user', message: { content: [{ type: 'text', text: 'The prompt' }] } };
    const reply = await replay(
      'claude',
      stream(say('Mine.'), echo, say('Theirs.', { parent_tool_use_id: 'a' }), RESULT, 'exit 0'),
    );
    assert.equal(reply.message, 'Mine.');
  });

  it('shows what a CLI printed when it refuses its arguments', async () => {
    const reply = await replay(
      'codex',
      stream("err \x1b[31merror\x1b[0m: unexpected argument '--json'", 'exit 2'),
    );
    assert.deepEqual([reply.outcome.kind, reply.detail], ['refused', "error: unexpected argument '--json'"]);
  });

  it('never hands back a session id that could be read as an option', async () => {
    const reply = await replay('codex', stream({ type: 'thread.started', thread_id: '--yolo' }, 'exit 0'));
    assert.equal(reply.session, undefined);
  });

  it('counts only what a resumed call adds', async () => {
    const turn = (input_tokens) =>
      stream(
        { type: 'thread.started', thread_id: 'one' },
        { type: 'turn.completed', usage: { input_tokens } },
        'exit 0',
      );
    const sandbox = new Sandbox();
    const calls = fakeCli(sandbox, 'codex', turn(100), 'exit 1', turn(130));
    const first = await callAgent(sandbox, 'codex');
    const failed = await callAgent(sandbox, 'codex', { session: first.session });
    const third = await callAgent(sandbox, 'codex', { session: failed.session });
    assert.deepEqual(
      [first.usage, failed.usage, third.usage],
      [{ inputTokens: 100 }, {}, { inputTokens: 30 }],
    );
    assert.deepEqual(calls()[2].args.slice(-3), ['resume', 'one', '-']);
  });

  it('masks a secret that arrives in fragments', async () => {
    const sandbox = new Sandbox();
    sandbox.env.DEPLOY_TOKEN = 'tok_1234567890';
    const fragments = ['It is tok_1234', '567890.'].map((content) => ({
      type: 'message',
      role: 'assistant',
      content,
    }));
    fakeCli(sandbox, 'gemini', stream(...fragments, 'exit 0'));
    const reply = await callAgent(sandbox, 'gemini');
    assert.deepEqual([reply.message, reply.actions], ['It is ***.', ['say: It is ***.']]);
  });

  it('reads on past unknown events, broken JSON, a line of 100 MB and a split character', async () => {
    const sandbox = new Sandbox().write({
      'cli.js': `
        const write = (data) => new Promise((resolve) => process.stdout.write(data, resolve));
        (async () => {
          await write('{"type":"hologram"}\\n{"type":\\nnull\\n[1]\\nUpdate available!\\n{"type":"user","text":"');
          for (let megabytes = 0; megabytes < 100; megabytes++) await write('x'.repeat(1 << 20));
          const last = Buffer.from('"}\\r\\n' + JSON.stringify(${JSON.stringify(say('完了'))}));
          for (const byte of last) await write(Buffer.of(byte));
        })();`,
    });
    installProgram(sandbox, 'claude', [sandbox.path('cli.js')]);
    const reply = await callAgent(sandbox, 'claude');
    assert.deepEqual([reply.outcome.kind, reply.message], ['finished', '完了']);
    assert.ok(fs.statSync(reply.log).size < 100 << 20);
  });
});
