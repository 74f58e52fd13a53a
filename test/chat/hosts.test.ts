import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ralph, status } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import {
  callHook,
  CHATS,
  ClaudeChat,
  CursorChat,
  doubling,
  plainProject,
  PROMISE,
  redProject,
  standing,
  STATE_FILES,
} from './chat';

const pluginState = (fields) =>
  `---\n${fields}\ncompletion_promise: "DONE"\n---\n\nFix double\n---\nPlease\n`;

describe('Cursor, which also loads the hooks of Claude Code', () => {
  for (const installed of [['cursor', 'claude'], ['claude']]) {
    it(`advances a loop once for one stop, with the hooks of ${installed.join(' and ')}`, async () => {
      const sandbox = plainProject();
      for (const host of installed) await ralph(sandbox, ['init', '--chat', host]);
      const chat = new CursorChat(sandbox);
      for (const host of installed.toReversed()) {
        assert.doesNotMatch((await chat.send('/ralph-loop Fix double', host)).log, /holds/);
      }
      await chat.say('More to do.');
      const stop = chat.stopEvent();
      const together = await Promise.all(
        [...installed, ...installed].map((host) => callHook(sandbox, host, stop)),
      );
      const late = await callHook(sandbox, installed[0], stop);
      assert.equal([...together, late].filter(({ reply }) => reply).length, 1);
      assert.equal(standing(sandbox), 'running 2');
    });
  }
});

describe('a loop that another plugin began', () => {
  const CASES = [
    ['cursor', STATE_FILES.cursor, 'iteration: 3\nmax_iterations: 0', 20],
    ['claude', STATE_FILES.claude, 'active: true\niteration: 3\nsession_id: \nmax_iterations: 7', 7],
    ['claude', '.claude/.ralph-loop.local.md', 'iteration: 3\nsession_id: session-1', 20],
  ];
  for (const [host, file, fields, cap] of CASES) {
    it(`goes on from ${file}, with a cap of ${cap}`, async () => {
      const sandbox = redProject({ config: { allow: ['double.js'] } }).write({ [file]: pluginState(fields) });
      const chat = new CHATS[host](sandbox);
      assert.match(
        (await chat.stop(PROMISE)).followUp,
        new RegExp(`iteration 4 of ${cap}[^]*doubles[^]*---\nPlease`),
      );
      assert.equal(sandbox.git('status', '--short'), '');
      assert.equal((await new CHATS[host](sandbox, 'other').stop()).reply, undefined);
      sandbox.write(doubling(2));
      await chat.stop(PROMISE);
      assert.equal(standing(sandbox), 'finished complete 4');
      assert.equal(sandbox.exists(file), false);
    });
  }

  it('takes over no conversation but its own, and none at all once it is old', async () => {
    const sandbox = redProject().write({
      [STATE_FILES.claude]: pluginState('iteration: 1\nsession_id: other'),
      [STATE_FILES.cursor]: pluginState('iteration: 1'),
    });
    fs.utimesSync(sandbox.path(STATE_FILES.cursor), 0, 0);
    assert.match((await new ClaudeChat(sandbox).stop()).log, /another conversation/);
    assert.match((await new CursorChat(sandbox).stop()).log, /gone quiet/);
    assert.equal(status(sandbox).run, null);
  });

  it('is cancelled like one of ours', async () => {
    const sandbox = redProject().write({ [STATE_FILES.cursor]: pluginState('iteration: 6') });
    assert.match((await ralph(sandbox, ['cancel'])).stdout, /iteration 6/);
    assert.equal(sandbox.exists(STATE_FILES.cursor), false);
  });
});

describe('a hook with nothing to go on', () => {
  const STOP = { hook_event_name: 'Stop', session_id: 'a', last_assistant_message: 'Hello' };
  const CASES = [
    ['no loop', STOP, undefined, /No loop is active/],
    ['no input', '', undefined, /not a JSON object/],
    ['input that is cut off', '{"session_id": "a', pluginState('iteration: 1'), /not a JSON object/],
    [
      'another event',
      { hook_event_name: 'SubagentStop' },
      pluginState('iteration: 1'),
      /no use for this event/,
    ],
    ['a damaged state file', STOP, pluginState('iteration: many'), /ralph-loop.local.md.*"iteration" is not/],
    ['an empty state file', STOP, '', /no front matter/],
    ['the state of a loop that has ended', STOP, pluginState('iteration: 1\nrun: 1'), /left over/],
  ];
  for (const [title, input, state, why] of CASES) {
    it(`lets the agent stop at ${title}, says why, and changes nothing`, async () => {
      const sandbox = new Sandbox()
        .commit()
        .write(state === undefined ? {} : { [STATE_FILES.claude]: state });
      const files = () => fs.readdirSync(sandbox.dir, { recursive: true });
      const before = files();
      const { reply, log } = await callHook(sandbox, 'claude', input);
      assert.equal(reply, undefined);
      assert.match(log, why);
      assert.deepEqual(files(), before);
    });
  }

  it('does the same for an unknown host, a broken config, and a folder that is no repository', async () => {
    const state = { [STATE_FILES.claude]: pluginState('iteration: 1') };
    const broken = new Sandbox().commit().write({ ...state, '.ralph/config.json': '{ nope' });
    assert.match((await callHook(broken, 'vim', STOP)).log, /no hook "vim"/);
    assert.match((await callHook(broken, 'claude', STOP)).log, /config.json/);
    assert.match((await callHook(new Sandbox().write(state), 'claude', STOP)).log, /not in a git repository/);
  });

  it('ends its own loop when the state file is damaged', async () => {
    const sandbox = plainProject();
    const chat = new ClaudeChat(sandbox);
    await chat.send('/ralph-loop Fix double');
    sandbox.write({ [STATE_FILES.claude]: 'My notes' });
    assert.equal((await chat.stop()).followUp, undefined);
    assert.equal(standing(sandbox), 'finished error 1');
  });
});
