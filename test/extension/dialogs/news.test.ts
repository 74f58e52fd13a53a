import assert from 'node:assert/strict';
import { withoutLinks } from '../../../src/extension/dialogs/inert';
import { news } from '../../../src/extension/dialogs/news';
import { rootWith, run, story } from '../samples';

const parked = story('a', { state: 'parked', reason: { code: 'blocked', details: [] } });
const failure = { code: 'login', message: 'Not logged in.', remedy: 'Log in.' };
const running = { runs: [run()] };

describe('notifications', () => {
  for (const [what, before, after, expected] of [
    [
      'a run that completes',
      running,
      { runs: [run({ outcome: 'complete' })] },
      ['Story loop: Complete · 3 iterations'],
    ],
    [
      'a run that came and went between two looks',
      {},
      { runs: [run({ outcome: 'stuck' })] },
      ['Story loop: Stuck · 3 iterations'],
    ],
    [
      'a runner that died',
      running,
      { runs: [run({ state: 'interrupted' })] },
      ['Story loop: Interrupted · 3 iterations'],
    ],
    ['an error', running, { runs: [run({ outcome: 'error', failure })] }, ['Not logged in. Log in.']],
    [
      'a story that is parked',
      { stories: [story('a')] },
      { stories: [parked] },
      ['Story a is parked. The agent is blocked.'],
    ],
    ['no cancel, which its command reports', running, { runs: [run({ outcome: 'cancelled' })] }, []],
    [
      'nothing twice',
      { stories: [parked], runs: [run({ outcome: 'cap' })] },
      { stories: [parked], runs: [run({ outcome: 'cap' })] },
      [],
    ],
    [
      'nothing from before the folder was opened',
      { root: '/other' },
      { stories: [parked], runs: [run({ outcome: 'cap' })] },
      [],
    ],
  ]) {
    it(`tell of ${what}`, () => {
      const told = news([rootWith(before)], [rootWith(after)]);
      assert.deepEqual(
        told.map((each) => each.text),
        expected,
      );
    });
  }

  it("never make a link of someone else's text", () => {
    assert.equal(withoutLinks('[Fix]\u001b[0m(command:run)'), '[Fix] (command:run)');
  });
});
