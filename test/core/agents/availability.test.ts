import assert from 'node:assert/strict';
import { Availability } from '../../../src/core/agents/availability';

const [first, standIn] = [{ name: 'first' }, { name: 'stand-in' }];
const OUTAGE = { kind: 'unavailable' };
const HOUR = 3_600_000;

/** The calls until one is answered, as `name@second`. `absence(agent, now)` says how each fails. */
function calls(absence, other) {
  const availability = new Availability();
  const made = [];
  for (let now = 0; ;) {
    const { agent, at } = availability.next(first, other, now);
    now = at;
    made.push(`${agent.name}@${now / 1000}`);
    const why = absence(agent, now);
    if (!why) return made;
    availability.noteAbsence(agent, why, now);
  }
}

describe("an agent's availability", () => {
  it('backs off from a second to five minutes in an outage', () => {
    const seconds = [0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 811, 1111];
    assert.deepEqual(
      calls((_, now) => now < 1e6 && OUTAGE),
      seconds.map((at) => `first@${at}`),
    );
  });

  it('turns to the stand-in at once, and back after a quarter of an hour', () => {
    const availability = new Availability();
    availability.noteAbsence(first, OUTAGE, 0);
    const turns = [0, HOUR / 4 - 1, HOUR / 4].map((now) => availability.next(first, standIn, now));
    assert.deepEqual(
      turns.map(({ agent }) => agent),
      [standIn, standIn, first],
    );
  });

  it('takes whichever is back first when both are away', () => {
    const absence = (agent, now) =>
      agent === standIn ? { kind: 'usage-limit', resetsAt: 99 * HOUR } : now < 3000 && OUTAGE;
    assert.deepEqual(calls(absence, standIn), ['first@0', 'stand-in@0', 'first@1', 'first@3']);
  });

  it('counts an outage once for all parallel jobs, and forgets it at the next answer', () => {
    const availability = new Availability();
    for (const now of [0, 10, 20]) availability.noteAbsence(first, OUTAGE, now);
    availability.noteAnswer(first, 30);
    assert.equal(availability.next(first, undefined, 30).at, 1000);
    availability.noteAnswer(first, 2000);
    availability.noteAbsence(first, OUTAGE, 5000);
    assert.equal(availability.next(first, undefined, 5000).at, 6000);
  });
});
