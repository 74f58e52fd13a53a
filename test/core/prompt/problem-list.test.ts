import assert from 'node:assert/strict';
import { problemList } from '../../../src/core/prompt/problem-list';

describe('the problems in a prompt', () => {
  const failure = (name, message = 'Overflow') => `Test failed: ${name} (a.cs:4)\n${message}`;
  const heads = (problems) => problemList(problems).match(/^- .*/gm);

  it('has a failure once that two checks show', () => {
    assert.deepEqual(heads([failure('Parses'), failure('Parses')]), ['- Test failed: Parses (a.cs:4)']);
  });

  it('counts the further cases of a test that fail alike, and keeps one that fails otherwise', () => {
    const cases = [1, 2, 3, 4, 5].map((value) => failure(`Parses(x: ${value})`));
    assert.deepEqual(heads([...cases, failure('Parses(x: 6)', 'Null'), failure('Prints')]).slice(2), [
      '- Test failed: Parses(x: 3) (a.cs:4)',
      '- More cases of it that fail alike: 2',
      '- Test failed: Parses(x: 6) (a.cs:4)',
      '- Test failed: Prints (a.cs:4)',
    ]);
  });

  it('names every diagnostic', () => {
    assert.equal(heads([1, 2, 3, 4, 5].map((line) => `a(b).ts:${line}: error`)).length, 5);
  });
});
