import assert from 'node:assert/strict';
import { onlyInspects } from '../../../../src/core/guard/originals/inspection';

describe('whether a verifier only looks at files', () => {
  for (const [run, expected] of [
    ['grep -q dist .gitignore', true],
    ['test -f a.js && cat a.js | wc -l', true],
    ['test -f a.js && npm test', false],
    ['node --test | grep ok', false],
    ['testcafe chrome', false],
  ]) {
    it(`${run}: ${expected}`, () => assert.equal(onlyInspects({ run }), expected));
  }
});
