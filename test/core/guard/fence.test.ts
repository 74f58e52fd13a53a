import assert from 'node:assert/strict';
import { forbiddenBy } from '../../../src/core/guard/fence';

describe('whether a path is forbidden', () => {
  for (const [limits, file, expected, platform = 'linux'] of [
    [{ protect: ['db'] }, 'db/old/1.sql', true],
    [{ protect: ['.\\db\\'] }, 'db/1.sql', true],
    [{ protect: ['db/**'] }, 'db/.env', true],
    [{ protect: ['db'] }, 'dba/1.sql', false],
    [{ protect: ['db'] }, 'DB/1.sql', false],
    [{ protect: ['db'] }, 'DB/1.sql', true, 'win32'],
    [{ protect: ['app/(shop)/[id]'] }, 'app/(shop)/[id]/page.tsx', true],
    [{ allow: ['.'] }, 'README.md', false],
    [{ allow: ['src'] }, 'src/.keep', false],
    [{ allow: ['src'] }, 'README.md', true],
    [{ allow: [] }, 'README.md', true],
    [{ allow: ['src'], protect: ['src/gen'] }, 'src/gen/a.js', true],
  ]) {
    it(`${file} under ${JSON.stringify(limits)} on ${platform}: ${expected}`, () => {
      assert.equal(forbiddenBy({ protect: [], ...limits }, platform)(file), expected);
    });
  }
});
