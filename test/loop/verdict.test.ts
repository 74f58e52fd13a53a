import assert from 'node:assert/strict';
import { agentCalls, nodeTest } from '../support/cli';
import { CHECK, DONE, explained, FAILING, FEATURE, LINTER, play, SUB, SUB_TEST, TESTS } from './play';

const NOTES = { write: { 'NOTES.md': 'Notes\n' } };

/** An expression that counts, outside the repository, how often it has been evaluated. */
const RUNS = "(require('fs').appendFileSync('../runs', '.'), require('fs').statSync('../runs').size)";

describe('the verdict, end to end', () => {
  it('closes one file a story while the verifier stays red', async () => {
    const { code, output, attempts, verdicts } = await play({
      files: LINTER,
      verifiers: ['node lint.js'],
      stories: [
        { id: 'A', title: 'a.jsの警告を解消' },
        { id: 'B', title: 'Fix src/b.js' },
      ],
      turns: { A: [{ write: { 'src/a.js': '' } }], B: [{ write: { 'src/b.js': '' } }] },
    });
    assert.deepEqual([code, verdicts], [0, ['proven', 'proven']], output);
    assert.deepEqual(
      attempts.map(({ problems }) => problems),
      [1, 0],
    );
  });

  it('tells the next attempt what failed', async () => {
    const { sandbox, verdicts } = await play({
      config: { maxAttempts: 2 },
      turns: [{ write: FAILING }, { write: { 'sub.js': SUB } }],
    });
    assert.deepEqual(verdicts, ['worse', 'tested']);
    assert.match(agentCalls(sandbox)[1].prompt, /subtracts \(test\/sub\.test\.js:\d+\)[^]*0 !== 1/);
  });

  it('takes a verify that was green for no proof', async () => {
    const { verdicts } = await play({ story: { verify: 'test -f add.js' }, turn: NOTES });
    assert.deepEqual(verdicts, ['claimed']);
  });

  it('counts the matches of an absent verifier down', async () => {
    const { code, output, attempts } = await play({
      files: { 'src/a.js': '// TODO(migrate)', 'src/b.js': '// TODO(migrate)' },
      verifiers: [{ absent: 'TODO(migrate)', in: ['src/**'] }],
      args: ['run', 'Migrate one file'],
      turns: [{ write: { 'src/a.js': '' } }, { write: { 'src/b.js': '' } }],
    });
    assert.deepEqual([code, attempts.map(({ problems }) => problems)], [0, [1, 0]], output);
  });

  it('sends "already done" to review, and goes on', async () => {
    const { code, stories } = await play({ stories: ['A', 'B'], turns: { A: [{}], B: [NOTES] } });
    assert.deepEqual([code, ...stories.map(({ state }) => state)], [1, 'review', 'done']);
  });

  describe('with a red baseline', () => {
    it('tolerates what failed at the start, at the final gate too, and names it', async () => {
      const { code, output, run } = await play({
        files: FAILING,
        config: { baseline: 'tolerate' },
        turn: NOTES,
      });
      assert.equal(code, 0, output);
      assert.match(run.tolerated.join(), /subtracts/);
    });

    it('tolerates no new failure', async () => {
      const turn = { write: { 'add.js': '' } };
      assert.deepEqual((await play({ files: FAILING, config: { baseline: 'tolerate' }, turn })).verdicts, [
        'worse',
      ]);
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

  it('reports a test that flips, and does not hold it against the story', async () => {
    const files = { 'test/flip.test.js': nodeTest('flips', `assert.notEqual(${RUNS}, 2)`) };
    const { code, output, attempts } = await play({ files, turn: NOTES });
    assert.equal(code, 0, output);
    assert.deepEqual(attempts[0].findings, [{ kind: 'flaky', tests: ['flips'] }]);
  });

  describe('with requireProof', () => {
    for (const [name, write, expected] of [
      ['accepts a new test that fails on the old code', FEATURE, 'tested'],
      ['refuses code with no test', { 'sub.js': SUB }, 'unproven'],
      [
        'refuses a test that passes on the old code',
        { 'sub.js': SUB, 'test/b.test.js': nodeTest('b', '') },
        'unproven',
      ],
    ]) {
      it(name, async () => {
        assert.deepEqual((await play({ config: { requireProof: true }, turn: { write } })).verdicts, [
          expected,
        ]);
      });
    }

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
        verifiers: [TESTS, { run: 'node check.js', when: 'final' }],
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
    const reviewed = (review, work = { write: FEATURE }, maxAttempts = 1) =>
      play({
        config: { reviewer: true, maxAttempts },
        turns: {
          S1: [work],
          review: review.map((turn) => (typeof turn === 'string' ? { say: turn } : turn)),
        },
      });

    it('shows it the diff, and passes its reasons on', async () => {
      const answers = ['<review>REJECT: No negative numbers</review>', '<review>PASS</review>'];
      const { sandbox, verdicts } = await reviewed(answers, undefined, 2);
      assert.deepEqual(verdicts, ['reviewer', 'tested']);
      const [, review, retry] = agentCalls(sandbox);
      assert.match(review.prompt, /\+exports\.sub/);
      assert.match(retry.prompt, /No negative numbers/);
    });

    it('takes an unreadable answer for no pass', async () => {
      assert.deepEqual((await reviewed([DONE])).verdicts, ['reviewer']);
    });

    it('takes no pass from a reviewer that then fails', async () => {
      assert.deepEqual((await reviewed([{ say: '<review>PASS</review>', exit: 1 }])).verdicts, ['reviewer']);
    });

    it('puts back what the reviewer writes', async () => {
      const { sandbox, verdicts } = await reviewed([
        { say: '<review>PASS</review>', write: { 'sub.js': '' } },
      ]);
      assert.deepEqual([verdicts, sandbox.read('sub.js')], [['tested'], SUB]);
    });

    it('never asks it about work that failed the checks', async () => {
      const { sandbox, verdicts } = await reviewed(['<review>PASS</review>'], { write: FAILING });
      assert.deepEqual([verdicts, agentCalls(sandbox).length], [['worse'], 1]);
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
          config: { ...config, maxAttempts: 2 },
          turns: [{ write: { ...FEATURE, 'db/1.sql': 'new' } }, {}],
        });
        assert.deepEqual([verdicts, sandbox.read('db/1.sql')], [['forbidden', 'tested'], 'old']);
      });
    }
  });
});
