import assert from 'node:assert/strict';
import { nodeTest, quickProject, ralph, status, TESTS } from '../support/cli';
import {
  CHATS,
  ClaudeChat,
  CursorChat,
  doubling,
  leftovers,
  plainProject,
  PROMISE,
  redProject,
  standing,
  STATE_FILES,
} from './chat';

const START = '/ralph-loop "Fix double" --completion-promise DONE';

for (const [host, Chat] of Object.entries(CHATS)) {
  describe(`a loop under the ${host} hook`, () => {
    it('sends the prompt back until the promise is given and the checks are green', async () => {
      const sandbox = redProject({ stories: ['a'] });
      const chat = new Chat(sandbox);
      const prompt = '直す: - [ ] *.js? $(touch pwned) `touch pwned`\n---\nit\'s "odd"';
      await chat.send(`/ralph-loop ${prompt} --max-iterations=5 --completion-promise "DONE"`);
      assert.match(
        sandbox.read(STATE_FILES[host]),
        /iteration: 1\nmax_iterations: 5\ncompletion_promise: "DONE"/,
      );

      const refused = await chat.stop(PROMISE);
      assert.match(refused.followUp, /iteration 2 of 5[^]*What is still wrong[^]*doubles/);
      assert.ok(refused.followUp.endsWith(`${prompt}\n`));
      assert.equal(standing(sandbox), 'running 2');

      sandbox.write(doubling(2));
      assert.match((await chat.stop(`I will say \`${PROMISE}\` later.`)).followUp, /iteration 3 of 5/);
      assert.match(sandbox.read(STATE_FILES[host]), /iteration: 3/);
      assert.equal(sandbox.git('status', '--short'), ' M double.js');

      assert.equal((await chat.stop(PROMISE)).followUp, undefined);
      assert.equal(standing(sandbox), 'finished complete 3');
      assert.deepEqual([sandbox.exists(STATE_FILES[host]), sandbox.exists('pwned')], [false, false]);
      assert.deepEqual(leftovers(sandbox), []);
    });
  });
}

describe('a loop under a hook', () => {
  it('belongs to one conversation, and refuses a second loop', async () => {
    const sandbox = plainProject();
    const [own, other] = [new ClaudeChat(sandbox), new ClaudeChat(sandbox, 'other')];
    await own.send(START);
    const state = sandbox.read(STATE_FILES.claude);

    const stop = await other.stop(PROMISE);
    assert.equal(stop.reply, undefined);
    assert.match(stop.log, /another conversation/);
    const { reply } = await other.send('/ralph-loop Something else');
    assert.match(reply.reason, /holds this working tree.*iteration 1 of 20/);
    assert.equal(reply.decision, 'block');
    assert.equal(sandbox.read(STATE_FILES.claude), state);

    await own.send('/ralph-loop Something else');
    assert.match(sandbox.read(STATE_FILES.claude), /Something else/);
  });

  it('is armed by run --chat, for the first conversation that speaks', async () => {
    const sandbox = plainProject().write({ '../task.md': 'Fix [double]*' });
    const args = ['run', '--chat', 'cursor', '--prompt-file', '../task.md', '--max-iterations', '2'];
    const { code, stdout } = await ralph(sandbox, args);
    assert.equal(code, 0);
    assert.match(stdout, /Fix \[double\]\*[^]*armed[^]*hooks are not installed/);

    const chat = new CursorChat(sandbox);
    await chat.send('Go');
    assert.equal((await new CursorChat(sandbox, 'other').stop()).reply, undefined);
    assert.match((await chat.stop()).followUp, /iteration 2 of 2/);
    assert.equal((await chat.stop()).followUp, undefined);
    assert.equal(standing(sandbox), 'finished cap 2');
  });

  it('has the guard of every other loop, and believes neither an edited state file nor an edited config', async () => {
    const sandbox = redProject({ config: { protect: ['add.js'] } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    const state = sandbox.read(STATE_FILES.claude).replace('max_iterations: 20', 'max_iterations: 1');
    sandbox.write({
      'add.js': '',
      '.ralph/config.json': { verifiers: ['true'] },
      [STATE_FILES.claude]: state,
    });
    assert.match((await chat.stop(PROMISE)).followUp, /iteration 2 of 20[^]*add.js may not be changed/);
    assert.equal(sandbox.git('status', '--short'), '');

    sandbox.write({ 'test/double.test.js': nodeTest('doubles', '') });
    assert.match((await chat.stop(PROMISE)).followUp, /iteration 3/);
    assert.equal(status(sandbox).run.attempts.at(-1).verdict.reason.code, 'weakened');
  });

  it('stops after three iterations that change nothing, long before Claude Code would override it', async () => {
    const chat = new ClaudeChat(plainProject());
    await chat.send(START);
    assert.ok((await chat.stop()).followUp);
    assert.ok((await chat.stop()).followUp);
    const { reply } = await chat.stop();
    assert.deepEqual(Object.keys(reply), ['systemMessage']);
    assert.match(reply.systemMessage, /Iteration 3 of 20.*changed nothing/);
  });

  it('remembers what is tolerated, and runs the checks once an iteration', async () => {
    const verifiers = ['echo >> "$HOME/runs"', TESTS];
    const sandbox = redProject({ config: { baseline: 'tolerate', verifiers } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    sandbox.write({ 'test/new.test.js': nodeTest('is new', 'assert.fail()') });
    assert.match((await chat.stop(PROMISE)).followUp, /is new/);
    sandbox.write({ 'test/new.test.js': nodeTest('is new', '') });
    await chat.stop(PROMISE);
    assert.equal(standing(sandbox), 'finished complete 2');
    assert.equal(sandbox.read('../home/runs').length, 3);
  });

  it('remembers which tests are flaky, and gives them more chances', async () => {
    const failsOn =
      "const fs = require('node:fs'); const runs = `${process.env.HOME}/runs`; fs.appendFileSync(runs, '.'); assert.ok(![1, 3, 4].includes(fs.statSync(runs).size))";
    const sandbox = quickProject({ files: { 'test/flaky.test.js': nodeTest('wobbles', failsOn) } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    await chat.stop(PROMISE);
    assert.equal(standing(sandbox), 'finished complete 1');
    assert.equal(sandbox.read('../home/runs').length, 5);
  });

  it('labels a promise unverified where there is no verifier', async () => {
    const chat = new ClaudeChat(
      quickProject({ files: { 'package.json': null, '.ralph': null, test: null } }),
    );
    await chat.send('/ralph-loop Write a poem');
    assert.match((await chat.stop('<promise>COMPLETE</promise>')).reply.systemMessage, /Unverified/);
  });

  it('refuses a malformed option, and starts nothing', async () => {
    const sandbox = redProject();
    const { reply } = await new CursorChat(sandbox).send('/ralph-loop Fix it --max-iteration 3');
    assert.equal(reply.continue, false);
    assert.match(reply.user_message, /no option --max-iteration/);
    assert.equal(status(sandbox).run, null);
  });

  it('reads the transcript only where the input has no message, and never an earlier turn', async () => {
    const sandbox = plainProject();
    const chat = new ClaudeChat(sandbox);
    chat.note('assistant', PROMISE);
    await chat.send(START);
    sandbox.write(doubling(2));
    assert.match((await chat.call('Stop', {})).reply.reason, /iteration 2/);
    chat.note('assistant', PROMISE);
    assert.match((await chat.stop('Not yet.')).followUp, /iteration 3/);
    chat.note('assistant', PROMISE);
    await chat.call('Stop', {});
    assert.equal(standing(sandbox), 'finished complete 3');
  });
});
