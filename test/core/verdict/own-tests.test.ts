import assert from 'node:assert/strict';
import { isNewTest } from '../../../src/core/verdict/own-tests';
import { counted } from './sample-results';

describe('a failing test, under a runner that does not name those that pass', () => {
  const before = "it('adds', add);\nit.each(sums)('sums %i and %i', sum);\n";
  for (const [added, name, isNew] of [
    ["it('rounds', round);", 'a.test.js > cart > rounds', true],
    ["it('rounds', round);", 'a.test.js > cart > adds', false],
    ["it.each(rows)('shows %i as %s', show);", 'a.test.js > <Badge /> > shows 100 as 99+', true],
    ["it.each(rows)(\n  '$count 件を表示する', show);", 'a.test.js > 3 件を表示する', true],
    ['test(`pads ${n} (left)`, pad);', 'a.test.js > pads 7 (left)', true],
    ["it.each(rows)('shows %i as %s', show);", 'a.test.js > sums 1 and 2', false],
    ["it.each(rows)('%s %s', show);", 'a.test.js > sums 1 and 2', false],
    ['class EmptyTests { void Is() => a.Intersect(b); }', 'Shop.EmptyTests.Is', true],
    ['class EmptyTests { void Is() => a.Intersect(b); }', 'Shop.RangeTests.Intersect(a: "1")', false],
    ['class Outer { class Inner { void Is() {} } }', 'Shop.Outer+Inner.Is', true],
    ["it.each(rows)('shows %i as %s', show);", 'a.test.js > shows 1 as 7.5', true],
    ['class 価格テスト { void 税を足す() {} }', 'Shop.価格テスト.税を足す', true],
  ]) {
    it(`is ${isNew ? 'new' : 'old'} if it is "${name}", after ${added.replace('\n', '')}`, () =>
      assert.equal(isNewTest({ name }, counted('adds'), { before, after: before + added }), isNew));
  }
});
