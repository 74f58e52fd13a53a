import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { endTagged } from '../../../src/core/process/tree/leftovers';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { programOrSkip } from '../../support/toolchains';
import { fixture, host, pidIn, run, runs, start } from './processes';

const parent = (children, stay = false) => fixture('parent.js', JSON.stringify({ children, stay }));

describe('the process tree', () => {
  let box;
  beforeEach(() => (box = new Sandbox()));

  const survivors = (children) => children.map(({ name }) => name).filter((name) => runs(+box.read(name)));

  const runAndCancel = (command) => {
    const stop = new AbortController();
    return run(box, command, { signal: stop.signal, onLine: () => stop.abort() });
  };

  const children = [
    { name: 'holds-the-pipe' },
    { name: 'own-session', detached: true, stdio: 'ignore' },
    { name: 'ignores-sigterm', manner: 'stubborn', detached: true },
    { name: 'no-environment', env: {} },
  ];

  it('ends what the child leaves behind', async () => {
    const { end, exitCode, tail } = await run(box, parent(children));
    assert.deepEqual([end, exitCode, tail, survivors(children)], ['exited', 0, 'ready\n', []]);
  });

  it('ends everything on cancel, even what has shed every mark and outlives its parent', async () => {
    const all = [...children, { name: 'unmarked', manner: 'stubborn', detached: true, env: {} }];
    assert.equal((await runAndCancel(parent(all, true))).end, 'cancelled');
    assert.deepEqual(survivors(all), []);
  });

  itPosix('asks before it uses force', async () => {
    await run(box, parent([{ name: 'server', manner: 'tidy' }]));
    assert.ok(box.exists('server.tidied'));
  });

  itPosix('ends a process that is still starting when the shell exits', async () => {
    for (let round = 0; round < 10; round++) {
      const { tail } = await run(box, { shell: 'env env sleep 200 >/dev/null 2>&1 & echo $!' });
      assert.equal(runs(Number(tail)), false);
    }
  });

  itPosix('returns although a process that it cannot recognise holds the pipe', async () => {
    const { end } = await run(box, parent([{ name: 'escaped', detached: true, env: {} }]));
    const pid = await pidIn(box, 'escaped');
    if (runs(pid)) process.kill(pid);
    assert.equal(end, 'exited');
  });

  it('leaves alone a parallel job of the same run, and a bystander', async () => {
    const [stopFirst, stopSecond] = [new AbortController(), new AbortController()];
    const job = (name, { signal }) =>
      run(box, parent([{ name, detached: true }], true), { tag: 'run', signal });
    const [first, second] = [job('first', stopFirst), job('second', stopSecond)];
    const bystander = start(box, fixture('linger.js', 'bystander'));
    const pids = await Promise.all(['first', 'second', 'bystander'].map((name) => pidIn(box, name)));
    stopFirst.abort();
    await first;
    const alive = pids.map(runs);
    stopSecond.abort();
    bystander.kill();
    await second;
    assert.deepEqual(alive, [false, true, true]);
  });

  itPosix("ends the child's group where a sandbox refuses to list processes, as on macOS", async () => {
    box.write({
      'seatbelt.cjs': `Object.defineProperty(process, 'platform', { value: 'darwin' });
        require('node:child_process').execFile = () => { throw Object.assign(new Error('spawn EPERM'), { code: 'EPERM' }); };`,
    });
    const [node, ...args] = host('run', { command: parent([{ name: 'server' }]) });
    const runner = start(box, [node, '--require', './seatbelt.cjs', ...args]);
    assert.deepEqual(await once(runner, 'exit'), [0, null]);
    assert.deepEqual(survivors([{ name: 'server' }]), []);
  });

  describe('after a crash', () => {
    async function crash(options, name) {
      const runner = start(box, host('run', options));
      const pid = await pidIn(box, name);
      runner.kill('SIGKILL');
      await once(runner, 'exit');
      return pid;
    }

    it("ends that run's processes and no other's", async () => {
      const tag = `実行 ${randomUUID()}`;
      const ours = await crash({ tag, command: parent([{ name: 'a', detached: true }], true) }, 'a');
      const theirs = await crash(
        { tag: `${tag}0`, command: parent([{ name: 'b', detached: true }], true) },
        'b',
      );
      // Windows itself ends the runner's own children.
      const left = process.platform === 'win32' ? 1 : 2;
      assert.equal(await endTagged(tag), left);
      assert.deepEqual([runs(ours), runs(theirs)], [false, true]);
      assert.deepEqual([await endTagged(tag), await endTagged(`${tag}0`)], [0, left]);
    });

    itPosix("ends a shell whose environment is withheld, as that of Apple's is on macOS", async () => {
      await programOrSkip('ps');
      box.write({
        'mac.cjs': `Object.defineProperty(process, 'platform', { value: 'darwin' });
          const programs = require('node:child_process'), { execFile } = programs;
          programs.execFile = (ps, args, ...rest) => execFile(ps, args.filter((arg) => arg !== '-E'), ...rest);`,
      });
      box.env.TMPDIR = box.dir;
      const onMac = (role, options) =>
        start(box, host(role, options).toSpliced(1, 0, '--require', './mac.cjs'));
      // Its input ends once the runner has noted it.
      const runner = onMac('run', { tag: 'run', command: { shell: 'cat; sleep 200 & echo $! > pid; wait' } });
      const pid = await pidIn(box, 'pid');
      runner.kill('SIGKILL');
      await once(runner, 'exit');
      await once(onMac('endTagged', { tag: 'run' }), 'exit');
      assert.equal(runs(pid), false);
    });

    itPosix('finds what a nested loop started, by the outer tag', async () => {
      const tag = randomUUID();
      const inner = host('run', { tag: 'inner', command: fixture('linger.js', 'deep') });
      const deep = await crash({ tag, command: inner }, 'deep');
      process.kill(Number(box.read('deep.parent')), 'SIGKILL');
      await endTagged(tag);
      assert.equal(runs(deep), false);
    });
  });
});
