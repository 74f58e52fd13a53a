import assert from 'node:assert/strict';
import { formatState, parseState, readState } from '../../../../src/core/agents/chat/state-file';
import { Sandbox } from '../../../support/sandbox';

describe('a state file', () => {
  it('reads back as it was written, whatever the prompt and the promise hold', () => {
    const prompt = '---\niteration: 9\n---\n日本語';
    const state = {
      iteration: 2,
      maxIterations: 5,
      promise: 'a: "b" \\ #c',
      conversation: 'x',
      run: 'r',
      prompt,
    };
    assert.deepEqual(parseState(formatState(state), 'file'), state);
  });

  it('reads the same with CRLF, a byte order mark or in UTF-16', () => {
    const text =
      '\ufeff---\r\niteration: 2\r\nmax_iterations: 0\r\ncompletion_promise: null\r\n---\r\n\r\n直す\r\n';
    const sandbox = new Sandbox().write({ a: text, b: Buffer.from(text, 'utf16le') });
    for (const file of ['a', 'b']) {
      const { iteration, maxIterations, promise, prompt } = readState(sandbox.path(file));
      assert.deepEqual([iteration, maxIterations, promise, prompt], [2, undefined, undefined, '直す']);
    }
  });

  const DAMAGED = [
    ['Just a note', /no front matter/],
    ['---\niteration: 1\nGo', /no front matter/],
    ['---\nmax_iterations: 3\n---\nGo', /"iteration"/],
    ['---\niteration: 1\nmax_iterations: -3\n---\nGo', /"max_iterations"/],
    ['---\niteration: 1\n---\n\n', /no prompt/],
    ['---\nactive: false\niteration: 1\n---\nGo', /not active/],
  ];
  for (const [text, message] of DAMAGED) {
    it(`refuses ${JSON.stringify(text)}`, () => assert.throws(() => parseState(text, 'file'), { message }));
  }
});
