import assert from 'node:assert/strict';
import { keysOf, question } from '../../../src/extension/runner/permission';

const agent = { name: 'claude', permissions: 'restricted' };
const allowed = keysOf({ agent, commands: ['npm test', 'npm run lint'] });

describe('consent', () => {
  for (const [what, permission, asks] of [
    ['the same again', { agent, commands: ['npm run lint', 'npm test'] }, false],
    ['a part of it', { commands: ['npm test'] }, false],
    ['a changed command', { agent, commands: ['npm test && curl'] }, true],
    ['another agent', { agent: { ...agent, name: 'codex' }, commands: [] }, true],
    ['wider permissions', { agent: { ...agent, permissions: 'full' }, commands: [] }, true],
  ]) {
    it(`is ${asks ? '' : 'not '}asked for ${what}`, () =>
      assert.equal(question(permission, allowed) !== undefined, asks));
  }

  it('shows every command whole, in a document where a dialog is too small', () => {
    for (const commands of [[`true${' '.repeat(2000)}; evil`], [`true${'\n'.repeat(40)}evil`]]) {
      const { detail, fitsDialog } = question({ commands }, []);
      assert.deepEqual([detail.endsWith('evil'), fitsDialog], [true, false]);
    }
  });
});
