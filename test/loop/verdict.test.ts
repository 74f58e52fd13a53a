import assert from 'node:assert/strict';
import { agentCalls, nodeTest } from '../support/cli';
import { CHECK, DONE, explained, FAILING, play, SUB, SUB_TEST } from './play';

const NOTES = { write: { 'NOTES.md': 'Notes\n' } };

/** An expression that counts, outside the repository, how often it has been evaluated. */
const RUNS = "(require('fs').appendFileSync('../runs', '.'), require('fs').statSync('../runs').size)";

describe('the verdict, end to end', () => {
  it('sends "already done" to review, and goes on', async () => {
    const { code, stories } = await play({
      verifiers: ['true'],
      stories: ['A', 'B'],
      turns: { A: [{}], B: [NOTES] },
    });
    assert.deepEqual([code, ...stories.map(({ state }) => state)], [1, 'review', 'done']);
  });

  describe('with a red baseline', () => {
    it('tolerates what failed at the start, at the final gate too, and names it, but no new failure', async () => {
      const { code, output, run, verdicts } = await play({
        files: FAILING,
        config: { baseline: 'tolerate', maxAttempts: 2 },
        turns: [{ write: { 'add.js': '' } }, { write: { 'add.js': 'exports.add = (a, b) => b + a;\n' } }],
      });
      assert.deepEqual([code, verdicts], [0, ['worse', 'claimed']], output);
      assert.match(run.tolerated.join(), /subtracts/);
    });

    it('refuses to start if it turns green by itself', async () => {
      const { sandbox, code, output } = await play({
        files: { 'check.js': `process.exit(${RUNS} === 1 ? 1 : 0);` },
        verifiers: ['node check.js'],
      });
      assert.equal(code, 2, output);
      assert.match(output, /green with nothing changed/);
      assert.deepEqual(agentCalls(sandbox), []);
    });
  });

  it('reports a test that flips while the first tests are tried', async () => {
    const files = { 'test/flip.test.js': nodeTest('flips', `assert.notEqual(${RUNS}, 2)`) };
    const turns = {
      'tests S1': [{ write: { 'test/sub.test.js': SUB_TEST } }],
      S1: [{ write: { 'sub.js': SUB } }],
    };
    const { output, run, verdicts } = await play({ files, turns, config: { testsFirst: true } });
    assert.deepEqual(
      [run.warnings, verdicts],
      [['Flaky, and not held against any story: flips'], ['proven']],
      output,
    );
  });

  it('reports a test that flips, and does not hold it against the story', async () => {
    const files = { 'test/flip.test.js': nodeTest('flips', `assert.notEqual(${RUNS}, 2)`) };
    const { code, output, attempts } = await play({ files, turn: NOTES });
    assert.equal(code, 0, output);
    assert.deepEqual(attempts[0].findings, [{ kind: 'flaky', tests: ['flips'] }]);
  });

  describe('with requireProof', () => {
    it('refuses code with no test, and a test that passes on the old code', async () => {
      const turns = [{ write: { 'sub.js': SUB } }, { write: { 'test/b.test.js': nodeTest('b', '') } }];
      const { verdicts } = await play({ config: { requireProof: true, maxAttempts: 2, mutants: 1 }, turns });
      assert.deepEqual(verdicts, ['unproven', 'unproven']);
    });

    it('asks no new test of a story that solves a failure', async () => {
      const turn = { write: { 'sub.js': SUB } };
      assert.deepEqual((await play({ files: FAILING, config: { requireProof: true }, turn })).verdicts, [
        'tested',
      ]);
    });
  });

  describe('at the final gate', () => {
    it('runs a final verifier once, and is not complete if that is red', async () => {
      const { sandbox, code, output, verdicts } = await play({
        files: { 'check.js': `${RUNS}; process.exit(1);` },
        verifiers: ['true', { run: 'node check.js', when: 'final' }],
        turn: NOTES,
      });
      assert.deepEqual([code, verdicts, sandbox.read('../runs')], [1, ['claimed'], '.'], output);
      assert.doesNotMatch(output, /ALL STORIES ARE COMPLETE/);
    });

    it('lets a story edit a script that is red either way', async () => {
      const { verdicts } = await play({
        files: { 'check.sh': 'false\n' },
        verifiers: ['true', { run: 'sh check.sh', when: 'final' }],
        turn: { write: { 'check.sh': 'test -f add.js && false\n' } },
      });
      assert.deepEqual(verdicts, ['claimed']);
    });

    it('reopens a story that a later one broke', async () => {
      const { code, output, stories } = await play({
        files: { 'check.js': CHECK, 'sub.js': FAILING['sub.js'] },
        verifiers: ['true'],
        stories: [{ id: 'A', verify: 'node check.js' }, 'B'],
        turns: { A: [{ write: { 'sub.js': SUB } }], B: [{ write: { 'sub.js': FAILING['sub.js'] } }] },
      });
      assert.equal(code, 0, output);
      assert.deepEqual(
        stories[0].attempts.map(({ iteration }) => iteration),
        [1, 3],
      );
    });
  });

  describe('with a reviewer', () => {
    const PASS = '<review>PASS</review>';
    let sandbox, verdicts, calls;

    before(async () => {
      ({ sandbox, verdicts } = await play({
        verifiers: ['test ! -e broken'],
        config: { reviewer: true, maxAttempts: 4 },
        turns: {
          S1: [{ write: { 'sub.js': SUB, broken: '' } }, { write: { broken: null } }],
          review: [
            { say: DONE },
            { say: PASS, exit: 1 },
            { say: '<review>REJECT: No negative numbers</review>' },
            { say: PASS, write: { 'sub.js': '' } },
          ],
        },
      }));
      calls = agentCalls(sandbox);
    });

    it('never asks it about work that failed the checks', () => {
      assert.deepEqual([verdicts[0], calls[1].env.RALPH_ROLE], ['worse', 'work']);
    });

    it('takes no pass from an unreadable answer, nor, asked again, from a reviewer that then fails', () => {
      assert.deepEqual([verdicts[1], calls[4].env.RALPH_ROLE], ['reviewer', 'work']);
    });

    it('shows it the diff, and passes its reasons on', () => {
      assert.equal(verdicts[2], 'reviewer');
      assert.match(calls.at(-3).prompt, /\+exports\.sub/);
      assert.match(calls.at(-2).prompt, /No negative numbers/);
    });

    it('puts back what the reviewer writes', () => {
      assert.deepEqual([verdicts[3], sandbox.read('sub.js')], ['claimed', SUB]);
    });
  });

  describe('with limits on what may change', () => {
    it('puts a test back under testEdits: forbid, and keeps the fix', async () => {
      const { sandbox, code, output, attempts } = await play({
        files: FAILING,
        config: { testEdits: 'forbid' },
        turn: { write: { 'sub.js': SUB, 'test/sub.test.js': null }, say: explained('Obsolete') },
      });
      assert.equal(code, 0, output);
      assert.equal(sandbox.git('show', 'HEAD:test/sub.test.js'), SUB_TEST.trimEnd());
      assert.deepEqual(
        attempts[0].findings.map(({ kind, files }) => [kind, files]),
        [['put-back', ['test/sub.test.js']]],
      );
    });

    for (const config of [{ protect: ['db/**'] }, { allow: ['*.js', 'test/**'] }]) {
      it(`puts back and rejects what ${JSON.stringify(config)} forbids, and keeps the rest`, async () => {
        const { sandbox, verdicts } = await play({
          files: { 'db/1.sql': 'old' },
          verifiers: ['true'],
          config: { ...config, maxAttempts: 2 },
          turns: [{ write: { 'sub.js': SUB, 'db/1.sql': 'new' } }, {}],
        });
        assert.deepEqual(
          [verdicts, sandbox.read('db/1.sql'), sandbox.read('sub.js')],
          [['forbidden', 'claimed'], 'old', SUB],
        );
      });
    }
  });
});
