import assert from 'node:assert/strict';
import japanese from '../../../l10n/bundle.l10n.ja.json';
import { failureNotice, forEditor } from '../../../src/extension/dialogs/advice';

describe('advice in the editor', () => {
  for (const [code, remedy, text, buttons] of [
    ['login', 'Run "claude auth login".', 'Run "claude auth login".', ['Type It in a Terminal']],
    [
      'git',
      '「git merge --abort」',
      '「git merge --abort」',
      ['Open Source Control', 'Type It in a Terminal'],
    ],
    [
      'no-verifier',
      'Use --verify "npm test".',
      'Use the setting ralph.verifiers.',
      ['Open Configuration', 'Open Settings'],
    ],
    [
      'busy',
      'Use "ralph-loop cancel" or --worktree.',
      'Use "Cancel That Loop" or "Start in a Worktree".',
      ['Show Terminal', 'Start in a Worktree', 'Cancel That Loop'],
    ],
  ]) {
    it(`for ${remedy}`, () => {
      const notice = failureNotice({ code, message: 'No.', remedy }, '/project');
      assert.deepEqual([notice.text, notice.buttons.map(({ title }) => title)], [`No. ${text}`, buttons]);
    });
  }

  it('is the same in Japanese', () => {
    const commands = (text) =>
      forEditor(text)
        .buttons.map(({ command }) => command)
        .sort()
        .join();
    assert.deepEqual(
      Object.entries(japanese).filter(([english, translated]) => commands(english) !== commands(translated)),
      [],
    );
  });
});
