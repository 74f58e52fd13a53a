import assert from 'node:assert/strict';
import fs from 'node:fs';
import { addToGuide } from '../../../src/core/setup/guide';
import { Sandbox } from '../../support/sandbox';

describe('a lesson for AGENTS.md', () => {
  for (const [files, expected, line] of [
    [{}, '## Lessons\n\n- $& UTC\n', 3],
    [{ 'agents.md': '# Notes\r\n' }, '# Notes\r\n\r\n## Lessons\r\n\r\n- $& UTC\r\n', 5],
    [{ 'AGENTS.md': '## Lessons\n\n- Old\n\n## Style\n' }, '## Lessons\n\n- $& UTC\n- Old\n\n## Style\n', 3],
  ]) {
    it(`is added once to ${JSON.stringify(files)}`, () => {
      const { root } = new Sandbox().write(files);
      addToGuide(root, '$& UTC');
      const place = addToGuide(root, '$& UTC');
      assert.deepEqual([fs.readFileSync(place.file, 'utf8'), place.line], [expected, line]);
    });
  }
});
