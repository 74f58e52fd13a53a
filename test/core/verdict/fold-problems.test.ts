import assert from 'node:assert/strict';
import { foldProblems } from '../../../src/core/verdict/fold-problems';

describe('the problems in a prompt', () => {
  const failure = (name, message = name, check = 'test') => ({
    check,
    kind: 'test',
    test: { name, message },
  });
  const error = (line) => ({ kind: 'diagnostic', diagnostic: { file: 'a.ts', line, severity: 'error' } });
  const numbers = [1, 2, 3, 4];

  for (const [title, problems, expected] of [
    ['have a failure once that two checks show', [failure('A', '0x1'), failure('A', '0x2', 'own')], ['A']],
    [
      "have every test's first case first, and only name its later ones",
      [...numbers.map((n) => failure(`A[${n}-[0-9]]`)), failure('B(x: 1)')],
      ['A[1-[0-9]]', 'B(x: 1)', 'A[2-[0-9]]', 'A[3-[0-9]]', 'More failures like these, in: A'],
    ],
    [
      'only name the later tests with one message',
      [...'ABCD'].map((name) => failure(name, 'Overflow')),
      ['A', 'B', 'C', 'More failures like these, in: D'],
    ],
    [
      "take a folder's brackets for no arguments",
      numbers.map((n) => failure(`app/(shop)/a.test.ts > ${n}`)),
      numbers.map((n) => `app/(shop)/a.test.ts > ${n}`),
    ],
    ['have every diagnostic, once', [1, ...numbers].map(error), numbers.map((n) => `a.ts:${n}: error`)],
  ]) {
    it(title, () => {
      const heads = foldProblems(problems).map((text) => text.replace(/^Test failed: (.*)[^]*/, '$1'));
      assert.deepEqual(heads, expected);
    });
  }
});
