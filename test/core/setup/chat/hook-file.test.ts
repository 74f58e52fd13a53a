import assert from 'node:assert/strict';
import { withHooks, withoutHooks } from '../../../../src/core/setup/chat/hook-file';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const other = { type: 'command', command: 'echo ralph-loop' };

describe('a hook file', () => {
  const FILES = {
    cursor: { version: 1, hooks: { stop: [{ command: './audit.sh' }], afterFileEdit: [{ command: 'fmt' }] } },
    claude: { permissions: { allow: ['Read'] }, hooks: { Stop: [{ matcher: '', hooks: [other] }] } },
  };
  for (const [host, file] of Object.entries(FILES)) {
    it(`of ${host} gains our entries once, and loses only those`, () => {
      const once = withHooks(json(file), host);
      assert.match(once, new RegExp(`hook ${host}`));
      assert.equal(withHooks(once, host), once);
      assert.equal(withoutHooks(once, host), json(file));
      assert.equal(withoutHooks(withHooks('', host), host), undefined);
    });
  }

  it("lifts Cursor's own cap, names only events that it knows, and gives the verifiers time", () => {
    const { version, hooks } = JSON.parse(withHooks('{}', 'cursor'));
    assert.deepEqual(
      [version, Object.keys(hooks)],
      [1, ['beforeSubmitPrompt', 'afterAgentResponse', 'stop']],
    );
    assert.equal(hooks.stop[0].loop_limit, null);
    assert.ok(hooks.stop[0].timeout > 1800);
  });

  it('keeps a hook that the user has put into our group', () => {
    const file = JSON.parse(withHooks('', 'claude'));
    file.hooks.Stop[0].hooks.push(other);
    assert.deepEqual(JSON.parse(withoutHooks(json(file), 'claude')), {
      hooks: { Stop: [{ hooks: [other] }] },
    });
  });

  it('takes a file on one line', () => {
    const text = withHooks('{"hooks":{"stop":[{"command":"a"}]},"version":1}', 'cursor');
    assert.deepEqual(JSON.parse(withoutHooks(text, 'cursor')), {
      hooks: { stop: [{ command: 'a' }] },
      version: 1,
    });
  });

  for (const text of ['[]', '{ "hooks": [] }', '{ "hooks": null }', '{ "hooks": { "stop": {} } }']) {
    it(`refuses ${text}`, () => assert.throws(() => withHooks(text, 'cursor'), /a list for each event/));
  }
});
