import assert from 'node:assert/strict';
import { fold } from '../../../src/core/status/fold';

const story = { id: 'a' };
const started = { type: 'run-started', run: { open: 2 } };
const iteration = (number) => ({ type: 'iteration-started', iteration: number, story, attempt: 1, log: '' });
const ended = (kind) => ({
  type: 'iteration-ended',
  story,
  attempt: { iteration: 1, verdict: { kind }, checks: [{}], problems: 1 },
});
const baseline = { type: 'baseline', problems: 5, tolerated: [] };
const wait = { type: 'wait-started', until: 9 };
const folded = (...events) =>
  events.reduce((run, event, at) => fold(run, { ...event, at }, 'dir'), undefined);

describe('folding events into a run', () => {
  it('ignores what comes before its start and after its end', () => {
    assert.equal(folded(iteration(1)), undefined);
    const run = folded(started, iteration(1), wait, { type: 'run-ended', outcome: 'cap' }, iteration(2));
    assert.deepEqual(
      [run.state, run.outcome, run.iteration, run.active, run.waitingUntil],
      ['finished', 'cap', 1, [], undefined],
    );
  });

  it('is waiting until the wait ends', () => {
    assert.equal(folded(started, wait).state, 'waiting');
    assert.equal(folded(started, wait, { type: 'wait-ended' }).state, 'running');
  });

  it('knows a green gate only until there is more work', () => {
    const gate = { type: 'gate-ended', green: true, failures: [] };
    assert.deepEqual(
      [folded(started, gate).gate, folded(started, gate, iteration(1)).gate],
      ['green', undefined],
    );
  });

  it('follows iterations that overlap', () => {
    const run = folded(started, iteration(2), iteration(1), ended('accepted'));
    assert.deepEqual([run.iteration, run.active.map((one) => one.iteration)], [2, [2]]);
  });

  it("counts the problems of a story's work only if it is accepted", () => {
    const problems = (kind) =>
      folded(started, baseline, iteration(1), ended(kind)).points.map((point) => point.problems);
    assert.deepEqual(
      [problems('accepted'), problems('rejected')],
      [
        [5, 1],
        [5, 5],
      ],
    );
  });
});
