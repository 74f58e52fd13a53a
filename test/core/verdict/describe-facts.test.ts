import assert from 'node:assert/strict';
import { describeFacts } from '../../../src/core/verdict/describe-facts';
import { changed, story } from './cases';
import { silent, tested } from './sample-results';

const LONG = 'x'.repeat(101);

describe('the count of new tests', () => {
  for (const [before, after, count] of [
    ['a row1', 'a row2 b c', '2 new tests'],
    ['a', 'b', '1 new test'],
  ]) {
    it(`is "${count}" from "${before}" to "${after}"`, () => {
      const work = { ...story('Work', []), ...changed('a.cs'), tolerated: [], suppressed: [], proof: {} };
      const [fact] = describeFacts({ ...work, baseline: [tested(before)], checks: [tested(after)] });
      assert.equal(fact.split(';')[0], count);
    });
  }
});

describe('the facts of checks that turned green', () => {
  for (const [own, others, facts] of [
    [
      ['grep a_b c'],
      [],
      ['`grep a_b c` was red, and is green.', 'That is only a look at files: it runs no code.'],
    ],
    [['grep a b', 'make'], [], ["2 of the story's own checks were red, and are green."]],
    [[LONG], [], ["The story's own check was red, and is green."]],
    [
      ['a', 'b', LONG],
      ['make'],
      ["3 of the story's own checks were red, and are green.", '`make` was red, and is green.'],
    ],
  ]) {
    it(facts.join(' '), () => {
      const all = (state) => [...own, ...others].map((run) => ({ ...silent(state), verifier: { run } }));
      const work = { ...story('Work', own), ...changed('a.cs'), tolerated: [], suppressed: [] };
      assert.deepEqual(describeFacts({ ...work, baseline: all('red'), checks: all('green') }), facts);
    });
  }
});
