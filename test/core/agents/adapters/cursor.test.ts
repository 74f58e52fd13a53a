import assert from 'node:assert/strict';
import { callAgent } from '../../../support/agent-call';
import { fakeCli, stream } from '../../../support/recorded-cli';
import { Sandbox } from '../../../support/sandbox';

// Not recordings: these streams have the shapes that Cursor's documentation and public captures show.
const INIT = { type: 'system', subtype: 'init', session_id: 'chat-1', apiKeySource: 'login' };
const text = (type, words) => ({ type, message: { role: type, content: [{ type: 'text', text: words }] } });
const call = (subtype, id, tool) => ({
  type: 'tool_call',
  subtype,
  call_id: id,
  tool_call: { toolCallId: id, ...tool },
});
const result = (words, more) => ({
  type: 'result',
  subtype: 'success',
  is_error: false,
  result: words,
  ...more,
});

async function replay(items, task) {
  const sandbox = new Sandbox();
  const calls = fakeCli(sandbox, 'cursor', stream(...items));
  return { ...(await callAgent(sandbox, 'cursor', task)), ...calls()[0], root: sandbox.root };
}

describe('the cursor adapter', () => {
  it('sends the prompt on stdin alone', async () => {
    const { args, prompt, root } = await replay(['exit 0'], {
      prompt: 'Fix "it"',
      model: 'auto',
      session: 'chat-1',
    });
    assert.equal(prompt, 'Fix "it"');
    assert.deepEqual(args, [
      '-p',
      '--output-format',
      'stream-json',
      '--trust',
      '--workspace',
      root,
      '--model=auto',
      '--resume=chat-1',
      '--force',
    ]);
  });

  it('forces nothing when restricted or reviewing', async () => {
    assert.deepEqual((await replay(['exit 0'], { permissions: 'restricted' })).args.slice(6), []);
    const { args } = await replay(['exit 0'], { role: 'review', args: ['--yolo', '--approve-mcps'] });
    assert.deepEqual(args.slice(6), ['--mode', 'ask']);
  });

  it('takes the last message, not the result that joins them all', async () => {
    const reply = await replay([
      INIT,
      text('user', 'End with <promise>COMPLETE</promise>'),
      text('assistant', '<promise>COMPLETE</promise>\n'),
      call('started', 'a', { shellToolCall: { args: { command: 'npm test' } } }),
      call('completed', 'a', {
        shellToolCall: { result: { failure: { stderr: 'Authentication required' } } },
      }),
      { type: 'thinking', subtype: 'delta', text: 'Hm' },
      call('started', 'b', { editToolCall: { args: { path: '/project/a.js' } } }),
      call('started', 'c', { function: { name: 'todo_write', arguments: '{}' } }),
      text('assistant', 'No, a test fails.'),
      result('<promise>COMPLETE</promise>\nNo, a test fails.', {
        usage: { inputTokens: 100, outputTokens: 7, cacheReadTokens: 20, cacheWriteTokens: 3 },
      }),
      'exit 0',
    ]);
    assert.deepEqual(
      [reply.outcome.kind, reply.message, reply.session],
      ['finished', 'No, a test fails.', 'chat-1'],
    );
    assert.deepEqual(reply.actions.slice(1), [
      'run: npm test',
      'edit: a.js',
      'tool: todo_write',
      'say: No, a test fails.',
    ]);
    assert.deepEqual([reply.usage, reply.denied], [{ inputTokens: 123, outputTokens: 7 }, []]);
  });

  const SPELLINGS = {
    'in pieces': ['Done. <prom', 'ise>OK</promise>'],
    'in pieces and then whole': ['Done. <prom', 'ise>OK</promise>', 'Done. <promise>OK</promise>'],
    'only in the result': [],
  };
  for (const [how, pieces] of Object.entries(SPELLINGS)) {
    it(`reads a message that comes ${how}`, async () => {
      const end = result('Done. <promise>OK</promise>', { inputTokens: 5 });
      const reply = await replay([...pieces.map((piece) => text('assistant', piece)), end, 'exit 0']);
      assert.deepEqual([reply.message, reply.usage], ['Done. <promise>OK</promise>', { inputTokens: 5 }]);
    });
  }

  it('notices refusals behind a successful result', async () => {
    const { denied } = await replay([
      call('completed', 'a', {
        shellToolCall: { result: { rejected: { command: 'npm install', reason: '' } } },
      }),
      call('started', 'b', { editToolCall: { args: { path: '.env' } } }),
      call('completed', 'b', { editToolCall: { result: { writePermissionDenied: { error: 'denied' } } } }),
      result('Done.'),
      'exit 0',
    ]);
    assert.deepEqual(denied, ['npm install', 'edit .env']);
  });

  it('says why it waits for a background command, and lets that finish', async () => {
    const reply = await replay([
      call('started', 'a', { shellToolCall: { args: { command: 'npm run dev' } } }),
      call('completed', 'a', { shellToolCall: { result: { success: {}, isBackground: true } } }),
      result('Done.'),
      'exit 0',
    ]);
    assert.match(reply.actions[1], /^wait: .*background: npm run dev$/);
    assert.equal(reply.outcome.kind, 'finished');
  });

  const COLLISION = stream(
    "err Error: ENOENT: no such file or directory, rename '/home/me/.cursor/cli-config.json.tmp' -> '/home/me/.cursor/cli-config.json'",
    'exit 1',
  );

  it('starts again after colliding with another start, but not for ever', async () => {
    const sandbox = new Sandbox();
    const calls = fakeCli(sandbox, 'cursor', COLLISION, stream(result('Done.'), 'exit 0'), COLLISION);
    assert.deepEqual([(await callAgent(sandbox, 'cursor')).message, calls().length], ['Done.', 2]);
    assert.deepEqual([(await callAgent(sandbox, 'cursor')).outcome.kind, calls().length], ['crashed', 10]);
  });

  const FAILURES = [
    [
      "Error: Your team administrator has disabled the 'Run Everything' option.",
      { kind: 'refused', what: 'force' },
    ],
    [
      'Error: Your team administrator has disabled headless Cursor CLI usage.',
      { kind: 'refused', what: 'headless' },
    ],
    ['RetriableError: [resource_exhausted] Error', { kind: 'unavailable' }],
    ['NonRetriableError: Connection stalled', { kind: 'crashed' }],
    ["Error: Authentication required. Please run 'agent login' first.", { kind: 'logged-out' }],
    ['The provided API key is invalid.', { kind: 'logged-out' }],
    ['Cannot use this model: gpt-0. Available models: auto', { kind: 'unknown-model' }],
    ['ConnectError: [unavailable] read ECONNRESET', { kind: 'unavailable' }],
    [
      "ActionRequiredError: You've hit your usage limit. Your usage limits will reset when your monthly cycle ends on 8/24/2099.",
      { kind: 'usage-limit', resetsAt: new Date(2099, 7, 24).getTime() },
    ],
  ];
  for (const [words, outcome] of FAILURES) {
    it(`reads "${words.slice(0, 40)}" on stderr, in mid-stream too`, async () => {
      const reply = await replay([INIT, text('assistant', 'Starting.'), `err ${words}`, 'exit 1']);
      assert.deepEqual([reply.outcome, reply.detail], [outcome, words]);
    });
  }
});
