import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { ralph, status } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { needsAgent } from '../support/model/connect';
import { until } from '../support/until';
import { doubling, PROMISE, redProject, standing, STATE_FILES } from './chat';

function startClaude(sandbox, ...args) {
  const options = { cwd: sandbox.root, env: sandbox.env };
  const child = spawn('claude', ['-p', '--permission-mode', 'acceptEdits', ...args], options);
  afterThisTest(() => child.kill());
  return child;
}

async function chat(sandbox, message, ...args) {
  const child = startClaude(sandbox, ...args);
  child.stdin.end(message);
  const [output, errors, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  assert.equal(code, 0, output + errors);
  return output;
}

describe('the real claude with the installed hooks', function () {
  this.timeout(300_000);
  const claude = needsAgent('claude');
  const installed = async (options) => {
    const sandbox = redProject(options);
    await ralph(sandbox, ['init', '--chat', 'claude']);
    return sandbox.commit();
  };

  it('goes through three iterations, has a false promise refused, and stops on a true one', async () => {
    const sandbox = await installed();
    const write = (factor) => ({ write: sandbox.path('double.js'), content: doubling(factor)['double.js'] });
    const read = { tool: 'Read', input: { file_path: sandbox.path('double.js') } };
    const script = [
      read,
      write(1),
      { say: 'Begun.' },
      write(3),
      { say: PROMISE },
      write(2),
      { say: PROMISE },
    ];
    const model = await claude.connect(sandbox, script);
    const prompt = 'Fix - [ ] *.js $(touch pwned) and !`touch pwned`';
    await chat(sandbox, `/ralph-loop "${prompt}" --max-iterations 5 --completion-promise DONE`);

    const { run } = status(sandbox);
    assert.deepEqual([run.outcome, run.chat], ['complete', 'Claude Code']);
    assert.deepEqual(
      run.attempts.map(({ verdict }) => verdict.kind),
      ['rejected', 'rejected', 'accepted'],
    );
    assert.equal(model.requests.length, script.length);
    assert.ok(model.requests[0].text.includes(`## The task\n\n${prompt}`));
    assert.match(model.requests[5].text, /iteration 3 of 5[^]*What is still wrong[^]*doubles/);
    assert.equal(sandbox.git('status', '--short', '--ignored'), ' M double.js');
  });

  it('leaves an ordinary chat alone, and cancels with /cancel-ralph', async () => {
    const sandbox = await installed();
    const model = await claude.connect(sandbox, [{ say: 'Hello.' }]);
    await chat(sandbox, 'Hi');
    assert.deepEqual([model.requests.length, status(sandbox).run], [1, null]);

    await ralph(sandbox, ['run', 'Fix double', '--chat', 'claude']);
    model.play([{ run: './.claude/hooks/ralph-loop cancel' }, { say: 'Cancelled.' }]);
    await chat(sandbox, '/cancel-ralph');
    assert.match(model.requests.at(-1).text, /Cancelled at iteration 1 of 20/);
    assert.equal(sandbox.exists(STATE_FILES.claude), false);
  });

  it('gives a loop that its agent arms to that session alone', async () => {
    const sandbox = await installed();
    const session = '11111111-2222-4333-8444-555555555555';
    sandbox.write({ '.claude/ralph/prompt.md': 'Fix double' });
    const arm =
      './.claude/hooks/ralph-loop run --chat claude --prompt-file .claude/ralph/prompt.md --max-iterations 1';
    const model = await claude.connect(sandbox, [
      { run: `${arm} && cat ${STATE_FILES.claude}` },
      { say: 'Begun.' },
    ]);
    await chat(sandbox, 'Loop on it', '--allowedTools', 'Bash', '--session-id', session);
    assert.match(model.requests[0].text, /ralph: Start, cancel or investigate/);
    assert.ok(model.requests[1].text.includes(`session_id: ${session}`));
    assert.equal(standing(sandbox), 'finished cap 1');
  });

  it('has the installed subagent do a story', async () => {
    const sandbox = await installed({ stories: ['a'] });
    const input = {
      subagent_type: 'ralph-loop',
      description: 'Next story',
      prompt: 'Go',
      run_in_background: false,
    };
    const parent = [{ tool: 'Agent', input }];
    const subagent = [
      { run: './.claude/hooks/ralph-loop next' },
      { run: 'echo "exports.double = (n) => n * 2;" > double.js' },
      { run: './.claude/hooks/ralph-loop judge' },
    ];
    await claude.connect(
      sandbox,
      ({ text: sent, step }) =>
        (sent.includes('You do exactly one story') ? subagent : parent)[step] ?? { say: 'Done.' },
    );
    await chat(sandbox, 'Work through the plan', '--allowedTools', 'Bash');
    assert.equal(standing(sandbox), 'finished complete 1');
    assert.equal(sandbox.git('log', '-1', '--format=%s'), 'feat: [a] Story a');
  });

  it('ends the loop when the user interrupts the agent', async () => {
    const sandbox = await installed();
    const model = await claude.connect(sandbox, [
      { run: 'touch ../home/busy; node -e "setTimeout(() => {}, 1e5)"' },
    ]);
    const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
    const child = startClaude(sandbox, '--allowedTools', 'Bash', ...streams);
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    const send = (event) => child.stdin.write(`${JSON.stringify(event)}\n`);
    const say = (content) => send({ type: 'user', message: { role: 'user', content } });

    say('/ralph-loop Fix double');
    await until(() => sandbox.exists('../home/busy'));
    model.play([{ say: 'Hello.' }]);
    send({ type: 'control_request', request_id: '1', request: { subtype: 'interrupt' } });
    await until(() => output.includes('"type":"result"'));
    say('Something else');
    child.stdin.end();
    await once(child, 'close');
    assert.equal(standing(sandbox), 'finished cancelled 1');
    assert.equal(model.requests.length, 2);
  });
});
