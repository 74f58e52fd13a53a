import assert from 'node:assert/strict';
import { MAX_DIAGNOSTICS } from '../../../src/core/checks/findings';
import { countProblems } from '../../../src/core/verdict/problems';
import { solvedIn } from '../../../src/core/verdict/solved';
import { broken } from '../../../src/core/verdict/worse';
import { read, recorded } from './readers/read';

const red = (output) => ({
  verifier: { run: 'check' },
  state: 'red',
  tail: '',
  log: '',
  ms: 1,
  ...read(output),
});
const errors = (file, count) =>
  Array.from({ length: count }, (_, n) => `${file}(${n + 1},1): error TS2304: x\n`).join('');
const worse = (before, after) =>
  broken([red(after)], { baseline: [red(before)], changes: [], warnings: false });

describe('results, as the verdict takes them', () => {
  it('does not take a problem that was pushed past the cap for solved', () => {
    const before = red(errors('z.ts', 5));
    const after = red(errors('a.ts', MAX_DIAGNOSTICS) + errors('z.ts', 5));
    assert.deepEqual(solvedIn(before, after), []);
    assert.deepEqual([countProblems([before]), countProblems([after])], [5, undefined]);
  });

  it('calls a syntax error that hides type errors worse, but not the type errors that its mending shows', () => {
    assert.equal(worse(recorded('tsc'), recorded('tsc-syntax')).length, 1);
    assert.deepEqual(worse(recorded('tsc-syntax'), recorded('tsc')), []);
  });

  it('takes a Go package that builds again for solved', () => {
    const solved = solvedIn(red(recorded('go-test-build')), red(recorded('go-test-verbose')));
    assert.ok(solved.some((problem) => problem.test?.name === 'example.com/shop/order'));
  });
});
