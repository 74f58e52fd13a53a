import assert from 'node:assert/strict';
import { findsNewCase } from '../../../../src/core/guard/originals/new-case';
import { snapshots } from '../snapshots';

const OLD = "test('adds', () => {});\n";
const ZERO = "test('adds zero', () => {});";

describe('whether a verifier looks for a new case', () => {
  for (const [run, added, expected] of [
    ['node --test a | grep "adds zero"', ZERO, true],
    ['cd web && node --test 2>&1 | grep -q zero', ZERO, true],
    ['node --test | grep -E "^ok .* adds zero"', ZERO, true],
    ['pytest -v | findstr test_zero', 'def test_zero():', true],
    ['node --test | grep adds', ZERO, false],
    ['node --test | grep "adds one"', ZERO, false],
    ['pytest | grep pass', 'def test_zero():\n  pass', false],
    ['node --test && grep zero a', ZERO, false],
    ['node --test | diff - zero', ZERO, false],
    ['node --test | grep zero && node check.js', ZERO, false],
  ]) {
    it(`${run}: ${expected}`, async () => {
      const found = await findsNewCase([{ run }], ['a'], snapshots({ a: OLD }, { a: OLD + added }));
      assert.equal(found.length > 0, expected);
    });
  }
});
