import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { Watchdog } from '../../../src/core/process/limits';

// Timers fire in the order in which they are due, so load does not change these outcomes.
describe('Watchdog', () => {
  it('counts silence from the latest output', async () => {
    const watchdog = new Watchdog({ timeoutMs: 100_000, idleTimeoutMs: 60 });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 70);
    const quiet = setTimeout(1, 'running');
    watchdog.noteActivity();
    assert.equal(await Promise.race([watchdog.stopped, quiet]), 'running');
    assert.equal(await watchdog.stopped, 'timed-out');
  });

  it('does not time out a process whose result has been seen', async () => {
    const watchdog = new Watchdog({ timeoutMs: 1, idleTimeoutMs: 1, finished: AbortSignal.abort() });
    watchdog.noteActivity();
    await setTimeout(10);
    watchdog.stop('exited');
    assert.equal(await watchdog.stopped, 'exited');
  });
});
