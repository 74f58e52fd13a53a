import assert from 'node:assert/strict';
import { countProblems, openProblems, problemsOf } from '../../../../src/core/verdict/results/problems';
import { built, silent, tested } from '../sample-results';

describe('the count of problems', () => {
  for (const [name, results, expected] of [
    ['adds up the verifiers', [tested('!a b'), built('a.cs:CS1 a.cs:CS1')], 3],
    ['leaves out the warnings of a green build', [built('a.cs:CS1', 'warning')], 0],
    ['is unknown where a failure cannot be read', [tested('!a'), silent('red')], undefined],
    ['is unknown where the list was cut short', [{ ...tested('!a'), isCapped: true }], undefined],
  ]) {
    it(name, () => assert.equal(countProblems(results), expected));
  }

  it('falls by one for each tolerated problem of the same kind', () => {
    const tolerated = problemsOf(built('a.cs:CS1'));
    assert.equal(openProblems([built('a.cs:CS1 a.cs:CS1 a.cs:CS1')], tolerated).length, 2);
  });
});
