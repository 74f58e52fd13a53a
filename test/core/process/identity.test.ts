import assert from 'node:assert/strict';
import { once } from 'node:events';
import { exists, isAlive, ownIdentity } from '../../../src/core/process/identity';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';
import { host, pidIn, runs, start } from './processes';

describe('isAlive', () => {
  it('follows another process from life to death', async () => {
    const box = new Sandbox();
    const child = start(box, host('identify'));
    const identity = await until(() => box.exists('identity') && JSON.parse(box.read('identity')));
    const before = isAlive(identity);
    child.kill('SIGKILL');
    await once(child, 'exit');
    assert.deepEqual([before, isAlive(identity)], [true, false]);
  });

  for (const [what, change, expected] of [
    ['a reused pid', { started: 'earlier' }, false],
    ['a machine that changed its name', { host: 'other' }, true],
    ["another machine's pid", { host: 'other', started: undefined }, false],
    ['pid 0, which means a whole group', { pid: 0 }, false],
    ['a pid that is no number', { pid: NaN }, false],
  ]) {
    it(`is ${expected} for ${what}`, () => assert.equal(isAlive({ ...ownIdentity(), ...change }), expected));
  }

  itPosix('is false for a zombie', async () => {
    const box = new Sandbox();
    const negligent = start(box, [
      'sh',
      '-c',
      "sleep 200 & echo $! > pid; exec node -e \"fs.writeFileSync('ready', ''); setTimeout(() => {}, 2e5)\"",
    ]);
    await until(() => box.exists('ready'));
    const pid = await pidIn(box, 'pid');
    process.kill(pid);
    await until(() => !runs(pid));
    const listed = exists(pid);
    negligent.kill();
    assert.equal(listed, true);
  });
});
