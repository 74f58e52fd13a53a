import assert from 'node:assert/strict';
import { splitCommands } from '../../../src/core/text/shell';

describe('splitCommands', () => {
  for (const [script, expected] of [
    ['a b && c | d; e', [['a', 'b'], ['c'], ['d'], ['e']]],
    [
      '(cd web\n  npm test) # a; b',
      [
        ['cd', 'web'],
        ['npm', 'test'],
      ],
    ],
    ['grep "a; \\"b\\"" \'c|d\'e#f', [['grep', 'a; "b"', 'c|de#f']]],
    ['.\\tools\\check.cmd "C:\\my files\\a.txt"', [['.\\tools\\check.cmd', 'C:\\my files\\a.txt']]],
    ['a < in > out 2>&1 b &> log', [['a', 'b']]],
  ]) {
    it(script, () =>
      assert.deepEqual(
        splitCommands(script).map(({ words }) => words),
        expected,
      ),
    );
  }

  it('says where each command is, and where its output goes', () => {
    assert.deepEqual(splitCommands(' a >> "b c" | d'), [
      { start: 1, end: 11, words: ['a'], redirects: [{ operator: '>>', target: 'b c' }], next: '|' },
      { start: 14, end: 15, words: ['d'], redirects: [], next: '' },
    ]);
  });
});
