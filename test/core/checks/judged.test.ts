import assert from 'node:assert/strict';
import { MAX_PROBLEMS } from '../../../src/core/checks/output/bounded';
import { countProblems } from '../../../src/core/verdict/results/problems';
import { solvedIn } from '../../../src/core/verdict/results/solved';
import { broken } from '../../../src/core/verdict/results/worse';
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
    const after = red(errors('a.ts', MAX_PROBLEMS) + errors('z.ts', 5));
    assert.deepEqual(solvedIn(before, after), []);
    assert.deepEqual([countProblems([before]), countProblems([after])], [5, undefined]);
  });

  describe('of very many problems', () => {
    const lines = (from, to, line) => Array.from({ length: to - from }, (_, n) => line(from + n)).join('\n');
    const error = (n) => `f${n}.ts(1,1): error TS7006: ${'Parameter implicitly has an any type. '.repeat(4)}`;
    const failure = (n) => `test t${n} ... FAILED`;
    const compare = (before, after) => ({
      worse: broken([after], { baseline: [before], changes: [], warnings: false }),
      solved: solvedIn(before, after).length,
    });

    for (const [kind, line, added] of [
      ['diagnostics', error, 'f30000.ts:1:1: error TS7006'],
      ['failing tests', failure, 'Test failed: t30000'],
    ]) {
      it(`tells each of 30,000 ${kind} from the others`, () => {
        const before = red(lines(0, 30_000, line));
        assert.deepEqual(compare(before, red(lines(3000, 29_999, line))), { worse: [], solved: 3001 });
        if (line === error) assert.deepEqual(compare(before, red(lines(3000, 30_001, line))).worse, [added]);
        else assert.deepEqual(compare(before, red(lines(0, 30_001, line))).worse, [added]);
      });
    }

    it('goes by their number beyond the limit, and stores little of them', () => {
      const [many, fewer] = [0, 1].map((from) => red(lines(from, MAX_PROBLEMS + 10, error)));
      const few = red(lines(100_000, 100_010, error));
      assert.deepEqual(compare(many, many), { worse: [], solved: 0 });
      assert.deepEqual(compare(many, fewer), { worse: [], solved: 1 });
      assert.deepEqual(compare(many, few).worse, []);
      for (const before of [fewer, few])
        assert.deepEqual(compare(before, many), {
          worse: ['error: 115010 more, which are too many to list.'],
          solved: 0,
        });
      assert.ok(JSON.stringify(many).length < 2e6);
    });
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
