import assert from 'node:assert/strict';
import { readClaim } from '../../../src/core/prompt/claim';

const TAG = '<promise>COMPLETE</promise>';
const promised = (message, prompt = 'Add tests.') =>
  readClaim(message.replaceAll('@', TAG), 'COMPLETE', prompt).promised;

describe('readClaim', () => {
  for (const message of [
    '@',
    'All tests pass, no errors. @',
    'All tests pass, no errors @',
    'It no longer fails when the cart is empty. @',
    "Fixed the total so that it doesn't round early: @",
    'Done.\r\n\r\n  **@**  \r\n',
    '<promise> COMPLETE\n</promise>',
    '@\n\nI changed two files.',
    '@ All three criteria hold.',
    'I did not touch the tests.\n@',
    '```\nok\n```\nDone: @.',
    '警告はもうありません。@',
    'エラーはありません @',
    '\x1b[32m@\x1b[0m',
    'Done. @ <tests-changed>renamed</tests-changed>',
  ]) {
    it(`takes ${JSON.stringify(message)} for a promise`, () => assert.ok(promised(message)));
  }

  for (const message of [
    'COMPLETE',
    '<promise>INCOMPLETE</promise>',
    'I cannot output @',
    "I can't honestly say **@**.",
    'Next time I will say @',
    'Tests still fail, so no @',
    'A later iteration should emit @.',
    'When the tests pass: @',
    'I will not write this yet:\n\n@',
    'The tag @ ends the loop, and two tests fail.',
    '@ is not true yet.',
    'Is it time for @?',
    '`@`',
    'The prompt has "@"',
    '> @',
    '```\n@\n```',
    '~~~text\n@',
    '~~@~~',
    'まだ出力できません: @',
    '@ はまだ出力できません。',
    'テストが通ったら @',
    '「@」',
  ]) {
    it(`takes ${JSON.stringify(message)} for none`, () => assert.ok(!promised(message)));
  }

  it('takes no promise from an echo of the prompt, and one that follows the echo', () => {
    for (const prompt of [`Add tests.\nEnd with\n${TAG}\n`, `Add tests. ${TAG}`, `Go.\n${TAG}\nThanks.`]) {
      assert.ok(!promised(`Got this:\r\n${prompt.replaceAll('\n', '\r\n')}`, prompt));
      assert.ok(promised(`${prompt}\nDone.\n@`, prompt));
      assert.ok(promised('@', prompt));
    }
  });

  it('reads the promise as literal text', () => {
    assert.ok(!readClaim('<promise>DONE</promise>', '.*', '').promised);
    assert.ok(readClaim('<promise>[x]  (完了*)</promise>', '[x] (完了*)', '').promised);
  });

  it('reads why the agent is blocked, or changed tests', () => {
    const message =
      '<tests-changed>`add` is now `sum`.\nSee a.js.</tests-changed>\nI cannot go on: <blocked>No key</blocked>';
    assert.deepEqual(readClaim(message, 'COMPLETE', ''), {
      promised: false,
      testsChanged: '`add` is now `sum`.\nSee a.js.',
      blocked: 'No key',
    });
  });

  it('takes an empty or quoted explanation for none', () => {
    const message =
      '<tests-changed> </tests-changed>\n<blocked>none</blocked>\nNo need for `<blocked>x</blocked>`';
    assert.deepEqual(readClaim(message, 'COMPLETE', ''), { promised: false });
  });
});
