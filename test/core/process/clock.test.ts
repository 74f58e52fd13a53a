import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { awakeMs } from '../../../src/core/process/clock';
import { Watchdog } from '../../../src/core/process/limits';

const HOUR = 3_600_000;

describe('time awake', () => {
  let now;
  const sleep = (ms) => {
    now += ms;
    mock.timers.tick(ms);
    awakeMs();
  };
  const work = (ms) => {
    for (let spent = 0; spent < ms; spent += 500) sleep(500);
  };
  const stateOf = (watchdog) => Promise.race([watchdog.stopped, Promise.resolve('running')]);

  beforeEach(() => {
    awakeMs();
    now = performance.now();
    mock.method(performance, 'now', () => now);
    mock.timers.enable({ apis: ['setTimeout'] });
  });
  afterEach(() => {
    // Back to the real time, before another test counts from here.
    mock.reset();
    awakeMs();
  });

  it('counts all of the work, and two seconds of a night', () => {
    const began = awakeMs();
    work(60_000);
    sleep(8 * HOUR);
    work(60_000);
    assert.equal(Math.round(awakeMs() - began), 122_000);
  });

  for (const limits of [{ timeoutMs: 60_000 }, { timeoutMs: HOUR, idleTimeoutMs: 60_000 }]) {
    it(`is what ${JSON.stringify(limits)} counts`, async () => {
      const watchdog = new Watchdog(limits);
      work(30_000);
      sleep(8 * HOUR);
      work(27_000);
      assert.equal(await stateOf(watchdog), 'running');
      work(2000);
      assert.equal(await stateOf(watchdog), 'timed-out');
    });
  }
});
