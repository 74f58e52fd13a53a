import assert from 'node:assert/strict';
import { quickProject, ralph, status } from '../support/cli';
import { until } from '../support/until';
import { ClaudeChat, CursorChat, goQuiet, leftovers, plainProject, standing, STATE_FILES } from './chat';

const START = '/ralph-loop Fix double';
const tickAll = (sandbox) =>
  sandbox.write({ '.ralph/prd.json': sandbox.read('.ralph/prd.json').replaceAll('false', 'true') });

describe('stopping a chat loop', () => {
  for (const [reason, outcome] of [
    ['aborted', 'cancelled'],
    ['error', 'error'],
  ]) {
    it(`ends it when Cursor says that the turn was ${reason}`, async () => {
      const sandbox = plainProject({ stories: ['a'] });
      const chat = new CursorChat(sandbox);
      await chat.send(START);
      assert.equal((await chat.stop('', reason)).reply, undefined);
      assert.equal(standing(sandbox), `finished ${outcome} 1`);
      assert.deepEqual([sandbox.exists(STATE_FILES.cursor), leftovers(sandbox)], [false, []]);
    });
  }

  it("ends it at the next message when Claude Code's transcript shows an interruption, and not before", async () => {
    const sandbox = plainProject();
    const chat = new ClaudeChat(sandbox);
    chat.note('user', '[Request interrupted by user]');
    await chat.send(START);
    await chat.send('By the way, it is in double.js');
    assert.equal(standing(sandbox), 'running 1');
    chat.note('user', '[Request interrupted by user for tool use]');
    assert.match((await chat.send('Something else')).reply.systemMessage, /stopped by hand/);
    assert.equal((await chat.stop()).reply, undefined);
  });

  it('cancel removes the state, reports the iteration, and puts nothing back', async () => {
    const sandbox = plainProject({ stories: ['a'], config: { protect: ['add.js'] } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    await chat.stop();
    tickAll(sandbox).write({ 'add.js': '// mine\n', '.ralph/config.json': {} });
    assert.match((await ralph(sandbox, ['cancel'])).stdout, /^Cancelled at iteration 2 of 20.*\n$/);
    assert.equal(sandbox.git('status', '--short'), ' M .ralph/config.json\n M add.js');
    assert.deepEqual([sandbox.exists(STATE_FILES.claude), leftovers(sandbox)], [false, []]);
    assert.match(
      status(sandbox).run.warnings.join('\n'),
      /open again: a\n.*may not: .ralph\/config.json, add.js/,
    );
    assert.equal((await chat.stop()).reply, undefined);
  });

  it('cancel --after-iteration has the turn judged first', async () => {
    const sandbox = plainProject();
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    await ralph(sandbox, ['cancel', '--after-iteration']);
    assert.equal((await chat.stop()).followUp, undefined);
    const { run } = status(sandbox);
    assert.deepEqual([run.outcome, run.attempts.length], ['cancelled', 1]);
  });

  it('cancel stops a hook in the middle of a check', async () => {
    const verifiers = ['if [ -f slow ]; then touch "$HOME/checking"; sleep 600; fi'];
    const sandbox = plainProject({ config: { verifiers } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    sandbox.write({ slow: '' });
    const stop = chat.stop();
    await until(() => sandbox.exists('../home/checking'));
    assert.match((await ralph(sandbox, ['cancel'])).stdout, /Cancelled at iteration 1/);
    assert.equal((await stop).followUp, undefined);
    assert.equal(standing(sandbox), 'finished cancelled 1');
  });

  it('goes on after the host has killed a hook in the middle of a check', async () => {
    const verifiers = ['if [ -f fatal ]; then rm fatal; kill -9 $PPID; fi'];
    const sandbox = plainProject({ config: { verifiers } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    sandbox.write({ fatal: '' });
    await assert.rejects(chat.stop());
    assert.match((await chat.stop()).followUp, /iteration 2/);
  });
});

describe('a chat loop and the working tree', () => {
  it('holds it while it is live, and is not mended by another command', async () => {
    const sandbox = quickProject({ stories: ['a'], config: { verifiers: ['true'], protect: ['add.js'] } });
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    sandbox.write({ 'add.js': '// edited\n' });
    for (const args of [['run'], ['fix'], ['next'], ['skip', 'a']]) {
      const { code, stderr } = await ralph(sandbox, args);
      assert.equal(code, 3, stderr);
      assert.match(stderr, /Claude Code, at iteration 1/);
    }
    assert.equal(sandbox.read('add.js'), '// edited\n');
    assert.match((await chat.stop()).followUp, /add.js may not be changed/);
  });

  it("lets a runner take over once it is stalled: the agent's work is still its own, and so is the user's", async () => {
    const turns = [{ write: { 'a.js': '' } }];
    const sandbox = quickProject({
      stories: ['a'],
      turns,
      config: { verifiers: ['true'], protect: ['secret.txt'] },
    });
    await ralph(sandbox, ['next']);
    tickAll(sandbox).write({ 'half.js': '' });
    goQuiet(sandbox, ['half.js']);
    assert.equal(standing(sandbox), 'stalled 1');
    assert.equal(status(sandbox).plan.stories[0].state, 'open');

    const plan = sandbox.read('.ralph/prd.json').replace('Story a', 'My title');
    sandbox.write({ 'secret.txt': 'mine', 'notes.txt': 'mine', '.ralph/prd.json': plan });
    const { code, output } = await ralph(sandbox, ['run']);
    assert.equal(code, 0, output);
    assert.match(sandbox.git('show', '--stat'), /\[a\] My title[^]*a\.js[^]*half\.js/);
    assert.equal(sandbox.git('status', '--short'), '?? notes.txt\n?? secret.txt');
    assert.deepEqual(leftovers(sandbox), []);
  });

  it('survives a long turn, but not a message from a user who has come back', async () => {
    const sandbox = plainProject();
    const chat = new ClaudeChat(sandbox);
    await chat.send(START);
    goQuiet(sandbox);
    assert.match((await chat.stop()).followUp, /iteration 2/);
    goQuiet(sandbox);
    assert.match((await ralph(sandbox, ['status'])).stdout, /Stalled/);
    assert.match((await chat.send('Good morning')).reply.systemMessage, /gone quiet.*eight times/);
    assert.equal(standing(sandbox), 'finished cancelled 2');
  });

  it('can be cancelled when it is stalled', async () => {
    const sandbox = plainProject();
    await new CursorChat(sandbox).send(START);
    goQuiet(sandbox);
    assert.match((await ralph(sandbox, ['cancel'])).stdout, /Cancelled at iteration 1/);
    assert.equal(standing(sandbox), 'finished cancelled 1');
  });
});
