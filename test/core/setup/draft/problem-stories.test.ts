import assert from 'node:assert/strict';
import { storiesForProblems } from '../../../../src/core/setup/draft/problem-stories';
import { targetOf } from '../../../../src/core/verdict/target';

const warning = (file, code) => ({ file, code, severity: 'warning', message: 'm', stage: '' });
const error = (file, code) => ({ ...warning(file, code), severity: 'error' });
const result = (state, diagnostics, tests = []) => ({
  verifier: { run: 'build' },
  state,
  diagnostics,
  tests,
});

const WARNINGS = result('green', [
  warning('src/Order.cs', 'CS8602'),
  warning('src/Order.cs', 'CS8618'),
  warning('a/Item.cs', 'CS8602'),
  warning('b/Item.cs', 'CS8602'),
  warning('画面/注文 一覧.cs', 'CS8618'),
]);
const MIXED = result(
  'red',
  [warning('src/a.ts', 'no-var'), error('src/a.ts', 'TS2345'), error(undefined, 'TS5023'), error('src/b.ts')],
  [
    { name: 'adds', status: 'failed' },
    { name: 'rounds', status: 'failed', file: 'test/r.ts' },
  ],
);

describe('storiesForProblems', () => {
  // Each title, and how many problems the verdict then holds it to.
  for (const [what, checked, by, expected] of [
    [
      'warnings',
      WARNINGS,
      'file',
      {
        'Fix the warnings in a/Item.cs': 1,
        'Fix the warnings in b/Item.cs': 1,
        'Fix the warnings in Order.cs': 2,
        'Fix the warnings in 注文 一覧.cs': 1,
      },
    ],
    ['warnings', WARNINGS, 'code', { 'Fix the CS8602 warnings': 3, 'Fix the CS8618 warnings': 2 }],
    [
      'a mixture',
      MIXED,
      'file',
      {
        'Fix the errors and warnings in a.ts': 2,
        'Fix the problems in b.ts': 1,
        'Fix the problems in r.ts': 1,
        'Fix the TS5023 errors': 1,
        'Fix the failing test "adds"': 1,
      },
    ],
    [
      'a code too short to name',
      result('red', [error('a.py', 'E1')]),
      'code',
      { 'Fix the problems in a.py': 1 },
    ],
    ['output that cannot be read', result('red', []), 'file', { 'Make "build" pass': 1 }],
    ['a warning with no name', result('green', [warning()]), 'file', {}],
  ]) {
    it(`gives each story a target: ${what}, by ${by}`, () => {
      const targets = storiesForProblems([checked], by).map(({ title, verify = [] }) => {
        const aim = { kind: 'story', title, verify: verify.map(({ run }) => run) };
        return [title, targetOf(aim, [checked], []).problems.length];
      });
      assert.deepEqual(targets, Object.entries(expected));
    });
  }
});
