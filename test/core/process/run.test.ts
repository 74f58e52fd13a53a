import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import fs from 'node:fs';
import { MAX_LOG_BYTES } from '../../../src/core/process/output/log';
import { TAIL_BYTES } from '../../../src/core/process/output/output';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';
import { fixture, host, pidIn, run, runs, script } from './processes';

const STAY = 'setTimeout(() => {}, 200000)';

describe('runProcess', () => {
  let box;
  beforeEach(() => (box = new Sandbox('作業 folder')));

  it('reports the exit code and both streams', async () => {
    const lines = [];
    const command = script('console.log("out"); process.stderr.write("err"); process.exitCode = 3');
    const onLine = (line, stream) => lines.push(`${stream}: ${line}`);
    const { end, exitCode, stdoutTail, tail } = await run(box, command, { log: box.path('a/b.log'), onLine });
    assert.deepEqual([end, exitCode, stdoutTail, tail], ['exited', 3, 'out\n', 'out\nerr']);
    assert.deepEqual(lines, ['stdout: out', 'stderr: err']);
    assert.equal(box.read('a/b.log'), tail);
  });

  it('keeps the unfinished lines of the two streams apart', async () => {
    const { tail } = await run(box, script('process.stdout.write("a"); process.stderr.write("b")'));
    assert.equal(tail, 'a\nb');
  });

  it('passes arguments as text, and only a shell command to the shell', async () => {
    const text = '$(echo x) * "a b" & %PATH% [ ] 日本語';
    assert.equal((await run(box, [...script('console.log(process.argv[1])'), text])).tail, `${text}\n`);
    assert.equal((await run(box, { shell: 'echo a&& exit 4' })).exitCode, 4);
  });

  it('sends the input, and closes stdin with or without it', async () => {
    const echo = script('process.stdin.pipe(process.stdout)');
    assert.equal((await run(box, echo, { input: 'こんにちは' })).tail, 'こんにちは');
    assert.equal((await run(box, echo)).end, 'exited');
  });

  it('does not mind input that is never read', async () => {
    assert.equal((await run(box, script(''), { input: Buffer.alloc(5 << 20) })).exitCode, 0);
  });

  it('tells the child where it is', async () => {
    assert.equal((await run(box, script('console.log(process.env.PWD)'))).tail.trim(), box.root);
  });

  for (const [what, command, options] of [
    ['a missing program', ['no-such-program']],
    ['no program', []],
    ['an argument that no system takes', ['node', 'a\0b']],
    ['a missing folder', script(''), { cwd: 'no/such/folder' }],
  ]) {
    it(`says why it cannot start with ${what}`, async () => {
      const { end, exitCode, tail } = await run(box, command, options);
      assert.deepEqual([end, exitCode], ['not-found', null]);
      assert.notEqual(tail, '');
    });
  }

  it('stops at the time limit, and at the limit on silence', async () => {
    assert.equal((await run(box, script(STAY), { timeoutMs: 50 })).end, 'timed-out');
    assert.equal((await run(box, script(STAY), { idleTimeoutMs: 50, timeoutMs: 1e9 })).end, 'timed-out');
  });

  it('takes a limit beyond what a timer holds', async () => {
    assert.equal((await run(box, script(''), { timeoutMs: Infinity })).end, 'exited');
  });

  it('starts nothing once cancelled', async () => {
    const { end } = await run(box, script('fs.writeFileSync("ran", "")'), { signal: AbortSignal.abort() });
    assert.deepEqual([end, box.exists('ran')], ['cancelled', false]);
  });

  it('leaves no listener on the signal of a long run', async () => {
    const { signal } = new AbortController();
    await run(box, script(''), { signal });
    assert.deepEqual(getEventListeners(signal, 'abort'), []);
  });

  it('ends a process that lingers after its result, as one that exited', async () => {
    const seen = new AbortController();
    const options = { finished: seen.signal, onLine: () => seen.abort() };
    const { end, tail } = await run(box, script(`console.log(process.pid); ${STAY}`), options);
    assert.deepEqual([end, runs(Number(tail))], ['exited', false]);
  });

  it('writes the log as the output comes', async () => {
    const stop = new AbortController();
    const options = { log: box.path('log'), signal: stop.signal };
    const running = run(box, script(`console.log("early"); ${STAY}`), options);
    await until(() => box.read('log') === 'early\n');
    stop.abort();
    assert.equal((await running).end, 'cancelled');
  });

  it('masks secrets in the log, the tails and the lines', async () => {
    const lines = [];
    const options = {
      env: { A_API_KEY: 'sk-fake-123456' },
      log: box.path('log'),
      onLine: (l) => lines.push(l),
    };
    const { tail, stdoutTail } = await run(box, script('console.log("k=" + process.env.A_API_KEY)'), options);
    assert.deepEqual([tail, stdoutTail, box.read('log'), `${lines}\n`], Array(4).fill('k=***\n'));
  });

  it('ends the process before it rejects for a listener that throws', async () => {
    let pid;
    const onLine = (line) => {
      pid = Number(line);
      throw new Error('listener');
    };
    await assert.rejects(run(box, script(`console.log(process.pid); ${STAY}`), { onLine }), /listener/);
    assert.equal(runs(pid), false);
  });

  itPosix('ends the process before it rejects for a log that cannot grow', async () => {
    const talker = script(
      `fs.writeFileSync("pid", String(process.pid)); console.log("x".repeat(1e5)); ${STAY}`,
    );
    const limited = [
      'sh',
      '-c',
      'ulimit -f 8; exec "$@"',
      'sh',
      ...host('run', { command: talker, log: 'log' }),
    ];
    assert.match((await run(box, limited)).tail, /EFBIG/);
    assert.equal(runs(await pidIn(box, 'pid')), false);
  });

  for (const [shape, unit] of [
    ['one line', 'あx'],
    ['many lines', `src/a.ts(1,1): error TS1: ${'x'.repeat(200)}\n`],
  ]) {
    it(`stays small and keeps both ends of 150 MB on ${shape}`, async () => {
      const command = fixture('flood.js', JSON.stringify(unit));
      let result;
      await run(box, host('run', { command, log: 'log' }), { onLine: (line) => (result = JSON.parse(line)) });
      assert.ok(result.peakMb < 125, `${result.peakMb} MB`);
      assert.ok(Buffer.byteLength(result.tail) <= TAIL_BYTES && result.stdoutTail.endsWith('LAST'));
      assert.ok(fs.statSync(box.path('log')).size <= MAX_LOG_BYTES);
      const log = box.read('log');
      assert.deepEqual([log.slice(0, 5), log.slice(-4), log.includes('\ufffd')], ['FIRST', 'LAST', false]);
    });
  }
});
