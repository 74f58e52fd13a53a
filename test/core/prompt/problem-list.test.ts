import assert from 'node:assert/strict';
import { problemList } from '../../../src/core/prompt/problem-list';

describe('the problems in a prompt', () => {
  const failure = (name, message = 'Overflow') => `Test failed: ${name} (a.cs:4)\n${message}`;
  const heads = (problems) => problemList(problems).match(/^- .*/gm);

  it('has a failure once that two checks show', () => {
    assert.deepEqual(heads([failure('Parses'), failure('Parses')]), ['- Test failed: Parses (a.cs:4)']);
  });

  it('only names the further cases of a test, and the further tests with the same message', () => {
    const cases = [1, 2, 3, 4, 5].map((value) => failure(`Parses(x: ${value})`, `Not ${value}`));
    const same = ['A', 'B', 'C', 'D'].map((name) => failure(name));
    assert.deepEqual(heads([...cases, ...same, failure('Prints', 'Null')]).slice(5), [
      '- Test failed: C (a.cs:4)',
      '- Test failed: Prints (a.cs:4)',
      '- More failures like these, in: Parses, D',
    ]);
  });

  it('names every diagnostic', () => {
    assert.equal(heads([1, 2, 3, 4, 5].map((line) => `a(b).ts:${line}: error`)).length, 5);
  });
});
