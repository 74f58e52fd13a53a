import assert from 'node:assert/strict';
import { problemsOf } from '../../../src/core/verdict/results/problems';
import { isAbout, namedBy } from '../../../src/core/verdict/title';
import { built, tested } from './sample-results';

const PROBLEMS = [
  built('Api/Order.cs:CS8602 Api/Order.cs:CS8604 Web/Order.cs:CS8602 Api/BackOrder.cs:CS8618'),
  tested('!add !Shop.CartTests.RoundsTotals'),
].flatMap((result) => problemsOf(result));

describe('the problems that a title names', () => {
  for (const [title, expected] of [
    ['Order.csの警告を解消', [0, 1, 2]],
    ['警告をＢａｃｋＯｒｄｅｒ．ｃｓから消す', [3]],
    ['Clean up `Api\\Order.cs`.', [0, 1]],
    ['CS8602を解消', [0, 2]],
    ['Fix CS8602 in Web/Order.cs', [2]],
    ['Fix CS8602 in Other.cs', []],
    ['Edit Order.csproj', []],
    ['Make RoundsTotals pass', [5]],
    ['Make "add" pass', [4]],
    ['add a cart', []],
  ]) {
    it(title, () => {
      const named = PROBLEMS.filter(namedBy(title, PROBLEMS));
      assert.deepEqual(
        named.map((problem) => PROBLEMS.indexOf(problem)),
        expected,
      );
    });
  }
});

describe('whether a title asks for work on check.js', () => {
  for (const [title, expected] of [
    ['Repair check.js', true],
    ['Make check.js pass', false],
    ['check.jsを通す', false],
    ['Repair recheck.js', false],
  ]) {
    it(title, () => assert.equal(isAbout(title, 'check.js'), expected));
  }
});
