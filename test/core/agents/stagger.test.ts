import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { ADAPTERS } from '../../../src/core/agents/adapters';
import { staggered } from '../../../src/core/agents/stagger';
import { until } from '../../support/until';

/** Three calls at once. Each that has started leaves the function that ends it. */
function startThree(name) {
  const adapter = { ...ADAPTERS[name] };
  const started = [];
  const call = () => new Promise((resolve) => started.push(() => resolve({ outcome: { kind: 'finished' } })));
  for (let count = 0; count < 3; count++) void staggered(adapter, call);
  return started;
}

describe('simultaneous calls', () => {
  it('of cursor start one by one: when the last has ended, or has had its head start', async () => {
    const started = startThree('cursor');
    await setImmediate();
    assert.equal(started.length, 1);
    started[0]();
    await setImmediate();
    assert.equal(started.length, 2);
    await until(() => started.length === 3);
  });

  it('of other agents start at once', () => assert.equal(startThree('claude').length, 3));
});
