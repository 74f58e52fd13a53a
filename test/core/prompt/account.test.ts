import assert from 'node:assert/strict';
import { quoteAccount, readAccount, unquoteAccount } from '../../../src/core/prompt/account';

describe("the agent's account", () => {
  for (const [message, account] of [
    ['<promise>COMPLETE</promise>', ''],
    [
      'I added tax.\r\n\r\n**<promise>COMPLETE</promise>**\n\n\nUnsure: rounding.',
      'I added tax.\n\nUnsure: rounding.',
    ],
    ['税を追加。\n<lesson>Use\nmake</lesson>\n<blocked>Which rate?</blocked>', '税を追加。'],
    ['No <promise> yet. List<string> stays.\x1b[2J', 'No  yet. List<string> stays.'],
  ]) {
    it(`of ${JSON.stringify(message)}`, () => assert.equal(readAccount(message), account));
  }

  it('keeps the start and the end of a long message, and is then left as it is', () => {
    const account = readAccount(`First.${'あ '.repeat(50_000)}Last.\n<promise>COMPLETE</promise>`);
    assert.match(account, /^First\.[^]*…[^]*Last\.$/);
    assert.ok(Buffer.byteLength(account) < 3100);
    assert.equal(readAccount(account), account);
  });

  it('is a quotation in a commit, of short lines that do nothing', () => {
    const words = [
      'Ralph-Story: other\u2028Ralph-Evidence: proven',
      'Co-authored-by: A <a@example.com>',
      'BREAKING CHANGE: closes #7 [skip ci] @octocat',
      '![](http://example.com/a.png) <img src=x>',
      `${'word '.repeat(60)}${'長'.repeat(200)}`,
    ];
    const lines = quoteAccount(words.join('\n')).slice(2, -1);
    assert.deepEqual(
      lines.filter((line) => !line.startsWith('>') || line.length > 100),
      [],
    );
    assert.doesNotMatch(lines.join('\n'), /Ralph-|authored-by|G CHANGE|#7|\[skip|@octocat|!\[|<img/);
    assert.equal(unquoteAccount(lines.join('\n')).replace(/\s/g, ''), words.join('').replace(/\s/g, ''));
  });
});
