import assert from 'node:assert/strict';
import { readEvent } from '../../../../src/core/agents/chat/event';

describe('readEvent', () => {
  const json = JSON.stringify({ conversation_id: 'a', text: '完了', workspace_roots: ['/c:/work', '/work'] });
  const INPUTS = {
    'plain JSON': Buffer.from(json),
    'a byte order mark': Buffer.from(`\ufeff${json}\r\n`),
    'a garbled byte order mark': Buffer.from(`ï»¿${json}`),
    'UTF-16': Buffer.from(`\ufeff${json}`, 'utf16le'),
  };
  for (const [title, input] of Object.entries(INPUTS)) {
    it(`reads ${title}`, () => {
      const { kind, text, conversation, folders } = readEvent(input);
      assert.deepEqual([kind, text, conversation, folders], ['response', '完了', 'a', ['c:/work', '/work']]);
    });
  }

  it('takes fields of the wrong type for missing ones', () => {
    const event = readEvent(
      Buffer.from('{"hook_event_name":"Stop","session_id":1,"cwd":[],"workspace_roots":3}'),
    );
    assert.deepEqual([event.kind, event.conversation, event.folders], ['stop', '', []]);
  });

  it('gives nothing for what is no object', () => {
    for (const input of ['', 'null', '[]', '{', '[{}]'])
      assert.equal(readEvent(Buffer.from(input)), undefined);
  });
});
