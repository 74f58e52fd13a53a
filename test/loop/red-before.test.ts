import assert from 'node:assert/strict';
import { agentCalls, quickProject, ralph } from '../support/cli';
import { FAILING } from './play';

const OWED = /## The checks are red: .*\n\n- Test failed: subtracts/;
const UNRELATED = /## Failing before this story .*\n\n- Test failed: subtracts/;

describe('the first prompt, where a test fails before the work', () => {
  for (const [what, story, config, wanted] of [
    ['asks a story with no target to solve it', {}, {}, [true, false]],
    ['excuses a story with a target of its own', { verify: 'test -f done' }, {}, [false, true]],
    ['excuses every story if it is tolerated', {}, { baseline: 'tolerate' }, [false, true]],
    ['excuses the call that writes tests first', {}, { testsFirst: true }, [false, true]],
    ['names it only as the target of a story about it', { title: 'Fix sub.test.js' }, {}, [false, false]],
  ]) {
    it(what, async () => {
      const project = quickProject({ stories: [{ id: 'a', ...story }], config, files: FAILING });
      await ralph(project, ['run', '--max-iterations', '1']);
      const [{ prompt }] = agentCalls(project);
      assert.deepEqual([OWED.test(prompt), UNRELATED.test(prompt)], wanted, prompt);
    });
  }
});
