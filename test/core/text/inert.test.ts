import assert from 'node:assert/strict';
import { BREAK, inert } from '../../../src/core/text/inert';

describe('text for a git host', () => {
  // `|` stands where the break belongs.
  const DISARMED = [
    '[|skip ci] [|CI SKIP] [|no ci] [|skip actions] [|actions skip] [|skip-ci]',
    'skip-|checks: true ***NO|_CI***',
    'closes #|7, Fixes: own/repo#|8, resolves gh-|9, fixes https://github.com/own/repo/issues/|10',
    '@|name (@|org/team) _@|name_ 担当@|name',
    '$|{{ secrets.TOKEN }}',
  ];
  for (const text of DISARMED) {
    it(`disarms ${text}`, () => {
      const once = inert(text.replaceAll('|', ''));
      assert.equal(once, text.replaceAll('|', BREAK));
      assert.equal(inert(once), once);
    });
  }

  it('leaves alone what does nothing there', () => {
    const text = '[api] Port C# to a@example.com: ${name}, #fff, @@ -1 +1 @@, [notes], high-5, 注文を直す';
    assert.equal(inert(text), text);
  });
});
