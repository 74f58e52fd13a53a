import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openWrites } from '../../../src/core/sandbox/policy';
import { Sandbox } from '../../support/sandbox';

describe('an entry of "write" that is missing', () => {
  for (const [entry, isFolder] of [
    ['out/cache', true],
    ['out/state.json', false],
    ['out/example.com/', true],
  ]) {
    it(`is made as a ${isFolder ? 'folder' : 'file'} for ${entry}`, () => {
      const [made] = openWrites([entry], new Sandbox().root);
      assert.equal(fs.statSync(made).isDirectory(), isFolder);
    });
  }
});
