import assert from 'node:assert/strict';
import { reconcileRuns } from '../../../../src/core/verdict/results/flaky';
import { failingTests } from '../../../../src/core/verdict/results/problems';
import { counted, silent, tested } from '../sample-results';

describe('two runs on the same files', () => {
  for (const [name, first, second, flaky, failing] of [
    ['fail alike', tested('!a b'), tested('!a b'), [], ['a']],
    ['recover', tested('!a b'), tested('a b'), ['a'], []],
    ['recover, where passes are only counted', counted('!a !b'), counted('a !b'), ['a'], ['b']],
    ['relapse', tested('!a b'), tested('!a !b'), ['b'], ['a']],
    ['do both', tested('!a b !c'), tested('a !b !c'), ['a', 'b'], ['c']],
    ['end in a skip, which is no pass', tested('!a b'), tested('-a b'), [], []],
    ['end in a crash, which is no pass', tested('!a'), silent('red'), [], []],
  ]) {
    it(name, () => {
      const both = reconcileRuns(first, second);
      assert.deepEqual([both.flaky, failingTests(both.result).map((test) => test.name)], [flaky, failing]);
    });
  }
});
