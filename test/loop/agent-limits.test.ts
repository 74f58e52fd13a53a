import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { agentCalls, exits, quickProject, ralph, scriptAgent, startRalph, status } from '../support/cli';
import { fakeCli, recording, stream } from '../support/recorded-cli';
import { until } from '../support/until';

const HOUR = 3_600_000;
const CLAIM = '<promise>COMPLETE</promise>';
const writes = (file) => ({ write: { [file]: '// Done\n' } });

/** Claude writes a file, says something, and reports its cost so far. */
const works = (file, { say = CLAIM, dollars = 0.01 } = {}) =>
  stream(
    { type: 'system', subtype: 'init', session_id: 'talk-1' },
    `write ${JSON.stringify(writes(file).write)}`,
    { type: 'assistant', message: { content: [{ type: 'text', text: say }] } },
    { type: 'result', usage: { input_tokens: 100, output_tokens: 10 }, total_cost_usd: dollars },
    'exit 0',
  );
const limitedUntil = (time) =>
  recording('claude', 'plan-limit').replace(/"resetsAt":\d+/g, `"resetsAt":${Math.ceil(time / 1000)}`);

function withoutWaits(sandbox) {
  sandbox.env.NODE_OPTIONS = `--require ${JSON.stringify(require.resolve('../support/fast-waits.cjs'))}`;
  return sandbox;
}

function withClaude(recordings, { stories = ['a'], config } = {}) {
  const sandbox = quickProject({
    stories,
    config: { agent: 'claude', verifiers: ['echo'], ...config },
  });
  return { sandbox, calls: fakeCli(sandbox, 'claude', ...recordings) };
}

async function run(sandbox, expectedCode, ...args) {
  const output = await exits(expectedCode, sandbox, 'run', ...args);
  return { output, ...status(sandbox) };
}

const valuesOf = (option, calls) =>
  calls().map(({ args }) => args.find((arg) => arg.startsWith(`${option}=`))?.split('=')[1]);

describe('a usage limit', () => {
  it('is waited out, and spends neither an iteration nor an attempt', async () => {
    const sandbox = quickProject({
      stories: ['a'],
      turns: [{ exit: 75 }, writes('a.js')],
      config: { maxAttempts: 1, verifiers: ['echo'] },
    });
    const {
      output,
      run: { iteration },
    } = await run(withoutWaits(sandbox), 0, '--max-iterations', '1');
    assert.match(output, /Waiting until/);
    assert.equal(iteration, 1);
    assert.deepEqual(
      agentCalls(sandbox).map(({ env }) => [env.RALPH_ITERATION, env.RALPH_ATTEMPT]),
      [
        ['1', '1'],
        ['1', '1'],
      ],
    );
  });

  it('is waited for until the stated reset, and the wait can be cancelled', async () => {
    const reset = Date.now() + 2 * HOUR;
    const { sandbox, calls } = withClaude([limitedUntil(reset)]);
    const loop = startRalph(sandbox, ['run']);
    await until(() => /Waiting until/.test(loop.output()));
    const { state, waitingUntil } = status(sandbox).run;
    assert.equal(state, 'waiting');
    assert.ok(waitingUntil >= reset && waitingUntil < reset + HOUR / 10);
    await ralph(sandbox, ['cancel']);
    assert.equal((await loop.done).code, 130);
    assert.equal(calls().length, 1);
  });

  it('stops the run, and says when it resets, if that is too far off', async () => {
    const sandbox = quickProject({ stories: ['a'], config: { agent: 'cursor' } });
    fakeCli(
      sandbox,
      'cursor',
      stream("err You've hit your usage limit. Your monthly cycle ends on 8/24/2099.", 'exit 1'),
    );
    const { output, plan } = await run(sandbox, 2);
    assert.match(output, /out of usage until .*2099/);
    assert.doesNotMatch(output, /Waiting until/);
    assert.equal(plan.stories[0].state, 'open');
  });

  it('is not waited for beyond --max-hours', async () => {
    const { sandbox } = withClaude([limitedUntil(Date.now() + 2 * HOUR)]);
    assert.equal((await run(sandbox, 1, '--max-hours', '0.0005')).run.outcome, 'budget');
  });

  it("hands over to the fallback agent, without the first one's model and arguments", async () => {
    const config = { fallbackAgent: 'codex', model: 'opus', agentArgs: ['--effort=max'] };
    const { sandbox } = withClaude([limitedUntil(Date.now() + HOUR)], { config });
    const codex = fakeCli(sandbox, 'codex', `write {"a.js":""}\n${recording('codex', 'success')}`);
    const {
      output,
      run: { iteration },
    } = await run(sandbox, 0);
    assert.doesNotMatch(output, /Waiting until/);
    assert.equal(iteration, 1);
    assert.doesNotMatch(codex()[0].args.join(' '), /opus|effort/);
  });
});

describe('an outage', () => {
  const STALLED = stream('err RetriableError: Connection stalled', 'exit 1');
  const WORKS = stream('write {"a.js":""}', { type: 'result', result: CLAIM }, 'exit 0');

  function withCursor(recordings, config) {
    const sandbox = quickProject({
      stories: ['a'],
      config: { agent: 'cursor', verifiers: ['echo'], ...config },
    });
    return { sandbox: withoutWaits(sandbox), calls: fakeCli(sandbox, 'cursor', ...recordings) };
  }

  it('is waited out in growing steps, at no cost in iterations or attempts, even in mid-work', async () => {
    const outage = [`write {"half.js":""}\n${STALLED}`, ...Array(4).fill(STALLED)];
    const { sandbox } = withCursor([...outage, WORKS], { maxAttempts: 1, maxIterations: 1 });
    const { output } = await run(sandbox, 0);
    assert.match(output, /offline[^]*Waiting until .*\(1\.0s\)[^]*Waiting until .*\(16s\)/);
    assert.match(sandbox.git('show', '--stat'), /a\.js[^]*half\.js/);
  });

  it('hands over to the fallback agent', async () => {
    const { sandbox, calls } = withCursor([STALLED], { fallbackAgent: 'claude' });
    fakeCli(sandbox, 'claude', works('a.js'));
    const { output } = await run(sandbox, 0, '--max-iterations', '1');
    assert.match(output, /cursor cannot reach its model, so claude takes over/);
    assert.equal(calls().length, 1);
  });

  it('stops the run once it has waited 8 hours, with the words of the CLI', async () => {
    const limited = stream(
      "err You've hit your usage limit. Try again in 7 hours 59 minutes 59 seconds",
      'exit 1',
    );
    const { output, plan } = await run(withCursor([limited, STALLED]).sandbox, 2);
    assert.match(output, /cannot reach its model.*Connection stalled/);
    assert.equal(plan.stories[0].state, 'open');
  });

  it('is no way around --max-cost', async () => {
    const paid = stream(
      { type: 'result', is_error: true, api_error_status: 529, total_cost_usd: 2 },
      'exit 1',
    );
    const { sandbox, calls } = withClaude([paid]);
    withoutWaits(sandbox);
    assert.deepEqual([(await run(sandbox, 1, '--max-cost', '3')).run.outcome, calls().length], ['budget', 2]);
  });

  it('is not what a refusal by the administrator means, which stops the run at once', async () => {
    const words = "Error: Your team administrator has disabled the 'Run Everything' option.";
    const { sandbox, calls } = withCursor([stream(`err ${words}`, 'exit 1')]);
    assert.match((await run(sandbox, 2)).output, /"restricted"/);
    assert.equal(calls().length, 1);
  });
});

describe('an agent that cannot go on', () => {
  it('stops the run when logged out, and the next run takes the story up', async () => {
    const { sandbox, calls } = withClaude([recording('claude', 'no-login'), works('a.js')]);
    const stopped = await run(sandbox, 2);
    assert.match(stopped.output, /Run "claude auth login"/);
    assert.equal(calls().length, 1);
    await run(sandbox, 0);
    const { RALPH_STORY_ID, RALPH_ATTEMPT } = calls()[1].env;
    assert.deepEqual([RALPH_STORY_ID, RALPH_ATTEMPT], ['a', '1']);
  });

  it('stops the run at an unknown model', async () => {
    const { sandbox, calls } = withClaude([recording('claude', '404')]);
    assert.match((await run(sandbox, 2)).output, /does not know the model/);
    assert.equal(calls().length, 1);
  });

  it('stops the run with the refused action, instead of parking the story', async () => {
    const { sandbox, calls } = withClaude([recording('claude', 'restricted')], {
      config: { permissions: 'restricted', verifiers: ['node add.js'] },
    });
    const { output, plan } = await run(sandbox, 2);
    assert.match(output, /refused permission for: node make\.js made\.txt[^]*"permissions": "full"/);
    assert.equal(plan.stories[0].state, 'open');
    assert.match(valuesOf('--allowedTools', calls)[0], /Bash\(node:\*\)/);
  });

  it('stops the run when it is refused twice, though it changes files', async () => {
    const refused = (file) => `write {"${file}":""}\n${recording('claude', 'restricted')}`;
    const { sandbox, calls } = withClaude(['a.js', 'b.js', 'c.js'].map(refused));
    assert.equal((await run(sandbox, 2)).run.failure.code, 'permissions');
    assert.equal(calls().length, 2);
  });

  it('is not stopped by a refusal that it worked around, and has its work judged though it lingers', async () => {
    const refused = recording('claude', 'restricted').replaceAll('I was refused.', CLAIM);
    await run(withClaude([`write {"a.js":""}\n${refused.replace(/^exit .*/m, '')}`]).sandbox, 0);
  });

  it('stops the run after three empty sessions, with what the CLI printed', async () => {
    const { sandbox, calls } = withClaude([stream('err Nothing to see', 'exit 0')]);
    const { output, ...after } = await run(withoutWaits(sandbox), 2);
    assert.match(output, /Going on in 4\.0s[^]*ended without doing anything/);
    assert.match(after.run.failure.message, /Nothing to see/);
    assert.equal(calls().length, 3);
  });
});

describe('models and conversations', () => {
  it("uses a story's own model, and retryModel for a last attempt", async () => {
    const unfinished = (file) => works(file, { say: 'Not yet.' });
    const { sandbox, calls } = withClaude(
      [works('a.js'), unfinished('b.js'), unfinished('c.js'), works('d.js')],
      {
        stories: [{ id: 'a', model: 'haiku' }, 'b'],
        config: { model: 'sonnet', retryModel: 'opus' },
      },
    );
    await run(sandbox, 0);
    assert.deepEqual(valuesOf('--model', calls), ['haiku', 'sonnet', 'sonnet', 'opus']);
    assert.deepEqual(valuesOf('--resume', calls).filter(Boolean), []);
  });

  it('keeps one conversation with --continue, and counts its cost once', async () => {
    const { sandbox, calls } = withClaude([
      works('a.js', { say: 'Not yet.', dollars: 1 }),
      works('b.js', { dollars: 1.5 }),
    ]);
    const { usage } = (await run(sandbox, 0, 'Tidy up', '--continue')).run;
    assert.deepEqual(valuesOf('--resume', calls), [undefined, 'talk-1']);
    assert.deepEqual(usage, { inputTokens: 200, outputTokens: 20, dollars: 1.5 });
  });
});

describe('cost', () => {
  it('warns of an API key without showing it, stops at --max-cost, and keeps the work that was paid for', async () => {
    const { sandbox } = withClaude(
      ['a.js', 'b.js', 'c.js'].map((file) => works(file, { dollars: 0.75 })),
      { stories: ['a', 'b', 'c'] },
    );
    sandbox.env.ANTHROPIC_API_KEY = 'sk-fake-1234567890';
    const {
      output,
      run: { outcome },
      plan,
    } = await run(sandbox, 1, '--max-cost', '1');
    assert.match(
      output,
      /run commands without asking[^]*Sandbox +off[^]*ANTHROPIC_API_KEY is set[^]*Iteration 1/,
    );
    assert.doesNotMatch(output, /sk-fake/);
    assert.equal(outcome, 'budget');
    assert.deepEqual(
      plan.stories.map(({ state, usage }) => [state, usage.dollars]),
      [
        ['done', 0.75],
        ['done', 0.75],
        ['open', undefined],
      ],
    );
    assert.match(output, /\$1\.50 at list price/);
  });

  it('stops at --max-tokens, counting input and output', async () => {
    const { sandbox, calls } = withClaude(
      ['a.js', 'b.js', 'c.js'].map((file) => works(file)),
      { stories: ['a', 'b', 'c'] },
    );
    const { output, ...after } = await run(sandbox, 1, '--max-tokens', '220');
    assert.deepEqual([after.run.outcome, calls().length, after.plan.stories[1].state], ['budget', 2, 'done']);
    assert.match(output, /At most .*220 tokens[^]*has used 220 tokens/);
  });

  it('stops at --max-hours, even while the agent works', async () => {
    const sandbox = quickProject({ stories: ['a'], turns: [{ hang: true }] });
    assert.equal((await run(sandbox, 1, '--max-hours', '0.0005')).run.outcome, 'budget');
  });

  it('refuses --max-cost for an agent that reports no dollars', async () => {
    const sandbox = quickProject({ stories: ['a'] });
    assert.match((await run(sandbox, 2, '--max-cost', '5')).output, /--max-cost/);
    assert.deepEqual(agentCalls(sandbox), []);
  });

  it('refuses --max-cost for a fallback agent that reports no dollars', async () => {
    const { sandbox, calls } = withClaude([works('a.js')], {
      config: { fallbackAgent: { command: ['node'] } },
    });
    await run(sandbox, 2, '--max-cost', '5');
    assert.deepEqual(calls(), []);
  });
});

describe('the start of a run', () => {
  it('warns that neither "restricted" nor "maxTokens" holds a custom agent', async () => {
    const config = { permissions: 'restricted', maxTokens: 1, verifiers: ['echo'] };
    const { output } = await run(quickProject({ stories: ['a'], turns: [writes('a.js')], config }), 0);
    for (const warning of [/"restricted" has no effect/, /reports no tokens[^]*Iteration 1/])
      assert.match(output, warning);
  });
});

describe('a secret in the environment', () => {
  it('reaches no log, prompt, progress file or commit', async () => {
    const secret = 'tok_1234567890abcdef';
    const check = "if (fs.existsSync('bad.js')) throw new Error('It is ' + process.env.DEPLOY_TOKEN)";
    const sandbox = quickProject({ stories: ['a'], config: { verifiers: [`node -e "${check}"`] } });
    sandbox.env.DEPLOY_TOKEN = secret;
    const say = `I used ${secret}.\n${CLAIM}`;
    const note = 'echo "Learned $DEPLOY_TOKEN" >> .ralph/progress.md';
    scriptAgent(sandbox, [
      { ...writes('bad.js'), say },
      { write: { 'bad.js': null, 'a.js': '' }, sh: note, say },
    ]);

    const {
      output,
      run: { dir },
    } = await run(sandbox, 0);
    const stored = fs
      .readdirSync(dir, { recursive: true })
      .map((file) => path.join(dir, file))
      .filter((file) => fs.statSync(file).isFile());
    const places = {
      output,
      prompt: agentCalls(sandbox)[1].prompt,
      progress: sandbox.read('.ralph/progress.md'),
      commits: sandbox.git('log', '--patch'),
      ...Object.fromEntries(stored.map((file) => [file, fs.readFileSync(file, 'utf8')])),
    };
    assert.match(places.prompt, /It is \*\*\*/);
    assert.match(places.progress, /Learned \*\*\*/);
    assert.deepEqual(
      Object.keys(places).filter((place) => places[place].includes(secret)),
      [],
    );
  });
});
