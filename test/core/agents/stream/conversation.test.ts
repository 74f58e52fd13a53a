import assert from 'node:assert/strict';
import path from 'node:path';
import v8 from 'node:v8';
import fc from 'fast-check';
import { ADAPTERS } from '../../../../src/core/agents/adapters';
import { Conversation } from '../../../../src/core/agents/stream/conversation';
import { Json } from '../../../../src/core/agents/json';
import { REAL_CLIS } from '../../../support/model/scenarios';
import { recording } from '../../../support/recorded-cli';

const ROOT = path.resolve('/project');
const tool = (name, input) => ({ name, input: new Json(input) });

describe('a conversation', () => {
  const ACTIONS = [
    [tool('Read', { file_path: path.join(ROOT, 'src', '注文.cs') }), 'read', 'src/注文.cs'],
    [tool('replace', { file_path: 'a.js' }), 'edit', 'a.js'],
    [tool('create', { path: '../elsewhere.js' }), 'edit', '../elsewhere.js'],
    [tool('Bash', { command: 'npm ci\n\x1b[2Jnpm test' }), 'run', 'npm ci npm test'],
    [tool('Grep', { pattern: 'TODO', path: 'src' }), 'tool', 'Grep TODO'],
    [tool('mcp__db__query', { sql: 1 }), 'tool', 'mcp__db__query'],
  ];
  for (const [used, kind, text] of ACTIONS) {
    it(`shows ${used.name} as "${kind} ${text}"`, () => {
      const actions = [];
      new Conversation(ROOT, (action) => actions.push(action)).accept({ kind: 'tool', ...used });
      assert.deepEqual(actions, [{ kind, text }]);
    });
  }

  it('holds a bounded amount however many events arrive', () => {
    const conversation = new Conversation(ROOT, () => {});
    for (let count = 0; count < 5000; count++) {
      const id = `call-${count}`;
      conversation.accept({
        kind: 'tool',
        id,
        ...tool('Bash', { command: `${count} ${'x'.repeat(300)}` }),
      });
      conversation.accept({ kind: 'denied', id });
    }
    for (let count = 0; count < 5000; count++)
      conversation.accept({ kind: 'fragment', text: `${'y'.repeat(1000)} ${count}` });
    assert.match(conversation.message, / 4999$/);
    assert.ok(v8.serialize({ ...conversation, onAction: null }).length < 700_000);
  });

  it('survives real events in which any value is replaced by any other', () => {
    const events = REAL_CLIS.flatMap((cli) =>
      ['success', 'restricted', '429'].flatMap((name) =>
        [...recording(cli, name).matchAll(/^out (\{.*)$/gm)].map(([, line]) => line),
      ),
    );
    const property = fc.property(
      fc.constantFrom(...events),
      fc.nat(30),
      fc.jsonValue({ maxDepth: 2 }),
      (line, nth, junk) => {
        let seen = 0;
        const event = new Json(JSON.parse(line, (_, value) => (seen++ === nth ? junk : value)));
        for (const adapter of Object.values(ADAPTERS)) {
          const conversation = new Conversation(ROOT, ({ text }) => assert.equal(typeof text, 'string'));
          for (const each of adapter.read(event)) conversation.accept(each);
          assert.ok(Object.values(conversation.usage).every((figure) => figure >= 0));
        }
      },
    );
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });
});
