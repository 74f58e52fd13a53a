import assert from 'node:assert/strict';
import { ADAPTERS } from '../../../../src/core/agents/adapters';
import { readConversation } from '../../../../src/core/agents/stream/read-log';
import { REAL_CLIS } from '../../../support/model/scenarios';
import { recording } from '../../../support/recorded-cli';

const stepsOf = (cli, scenario) => {
  const printed = recording(cli, scenario).match(/(?<=^(out|err) ).*/gm);
  return readConversation(printed.join('\n'), ADAPTERS[cli], '/project');
};

describe("the conversation in an agent's log", () => {
  for (const cli of REAL_CLIS) {
    it(`of ${cli} has each call with its result, the last message, and no event`, () => {
      const steps = stepsOf(cli, 'success');
      assert.equal(
        typeof steps.find(({ kind, text }) => kind === 'run' && text.startsWith('node make.js')).result,
        'string',
      );
      assert.match(steps.findLast(({ kind }) => kind === 'say').text, /<promise>/);
      assert.doesNotMatch(steps.map(({ text }) => text).join(), /"type"/);
    });

    it(`of ${cli} shows why it failed`, () => {
      assert.match(
        stepsOf(cli, '401')
          .map(({ text }) => text)
          .join(),
        /401|auth|key/i,
      );
    });
  }

  it('of cursor joins fragments, and gives each result to its own call', () => {
    const say = (text) => ({ type: 'assistant', message: { content: [{ text }] } });
    const call = (subtype, id, shellToolCall) => ({
      type: 'tool_call',
      subtype,
      call_id: id,
      tool_call: { shellToolCall },
    });
    const events = [
      ...['Let me ', 'check.', 'Let me check.'].map(say),
      ...['a', 'b', 'c'].map((command) => call('started', command, { args: { command } })),
      call('completed', 'b', { result: { failure: { stderr: 'No' } } }),
      call('completed', 'a', { result: { success: { stdout: 'Yes' } } }),
      call('completed', 'c', { result: { rejected: {} } }),
    ];
    assert.deepEqual(
      readConversation(events.map((each) => JSON.stringify(each)).join('\n'), ADAPTERS.cursor, '/'),
      [
        { kind: 'say', text: 'Let me check.' },
        { kind: 'run', text: 'a', result: 'Yes', failed: false },
        { kind: 'run', text: 'b', result: 'No', failed: true },
        { kind: 'denied', text: 'c' },
      ],
    );
  });
});
