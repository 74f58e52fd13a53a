import assert from 'node:assert/strict';
import { counter } from '../../../src/extension/views/counter';
import { rootWith, run, story } from '../samples';

const at = (id) => [{ iteration: 3, attempt: 1, story: id }];

describe('the status bar', () => {
  for (const [status, text, cancellable] of [
    [{}, undefined, undefined],
    [{ stories: [story('a', { state: 'done' }), story('b')] }, 'Ralph · 1 of 2 done', false],
    [{ runs: [run({ active: at('warn-02') })] }, 'Ralph 3/20 · warn-02', true],
    [{ runs: [run({ active: at('$(bug)') })] }, 'Ralph 3/20 · \\$(bug)', true],
    [{ runs: [run({ kind: 'fix' }), run({ id: 'run-2' })] }, 'Ralph 3/20 · +1', true],
    [{ runs: [run({ state: 'waiting', waitingUntil: 65_000 })] }, 'Ralph 3/20 · goes on in 1m 5s', true],
    [{ runs: [run({ state: 'waiting', waitingUntil: 3_725_000 })] }, 'Ralph 3/20 · goes on in 1h 2m', true],
    [{ runs: [run({ state: 'interrupted' })] }, 'Ralph 3/20 · Interrupted', false],
    [{ runs: [run({ state: 'interrupted', chat: 'claude', stalled: true })] }, 'Ralph 3/20 · Stalled', true],
  ]) {
    it(`says ${text ?? 'nothing with no plan and no run'}`, () => {
      const view = counter([rootWith(status)], 0);
      assert.deepEqual([view?.text, view?.cancellable], [text, cancellable]);
    });
  }

  it('has the step, the time and the cost in its tooltip', () => {
    const runs = [run({ active: at('a'), usage: { dollars: 1.5 } })];
    assert.match(
      counter([rootWith({ runs })], 150_000).tooltip,
      /a · The agent is working\n2 min so far · \$1\.50/,
    );
  });
});
