import assert from 'node:assert/strict';
import { findMessages, messagesIn, readBundle, untranslated, unused } from '../../scripts/messages';

describe('the Japanese bundle', () => {
  const bundle = readBundle();
  let messages;
  before(() => (messages = findMessages()));

  /** The entries whose translation does not have the same matches as their key, in any order. */
  const differing = (pattern) => {
    const found = (text) => (text.match(pattern) ?? []).sort().join(' ');
    return Object.entries(bundle).filter(([key, text]) => found(key) !== found(text));
  };

  it('translates every message', () => {
    const missing = untranslated(messages, bundle);
    assert.ok(missing.length === 0, `Add these to l10n/bundle.l10n.ja.json:\n${missing.join('\n')}`);
  });

  it('has no unused message (npx tsx scripts/messages.ts --prune drops them)', () => {
    assert.deepEqual(unused(messages, bundle), []);
  });

  it('keeps the placeholders and icons of each message', () => {
    assert.deepEqual(differing(/\{\d+\}|\$\([\w~-]+\)/g), []);
  });

  it('keeps the flags that a message tells the user to type', () => {
    assert.deepEqual(differing(/--[a-z][a-z-]*/g), []);
  });
});

describe('finding messages', () => {
  it('builds keys as @vscode/l10n does, and names the place of one without a translation', () => {
    const source = "t`Plain`;\nt`${a} of ${t`\\`all\\``}.`;\nt('Called {0}', a);\nother`No`; // t`No`";
    const messages = messagesIn('a.ts', source);
    const bundle = { Plain: 'そのまま', Old: '古い' };
    assert.deepEqual(untranslated(messages, bundle), [
      'a.ts:2: "{0} of {1}."',
      'a.ts:2: "`all`"',
      'a.ts:3: "Called {0}"',
    ]);
    assert.deepEqual(unused(messages, bundle), ['Old']);
  });

  it('refuses a message that is only known at run time', () => {
    assert.throws(() => messagesIn('a.ts', '\nt(name)'), /a\.ts:2: give t a literal/);
  });
});
