import assert from 'node:assert/strict';
import { ralph, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { shellProject } from './project';

/** Each of these once took quadratic time, which at this length is longer than a test may last. */
const TITLE = ['\u0323\u0301', 'a.txt ', 'x'].map((unit) => unit.repeat(1e6 / unit.length)).join(' ');

describePosix('a title of three million characters', () => {
  it('is worked on and shown in short, and stays whole in the plan', async () => {
    const sandbox = shellProject({
      stories: [{ id: 'a', title: `Fix a.txt ${TITLE}` }],
      files: { 'test/check.sh': "test -e a.txt || { echo 'a.txt(1,1): error TS2304: x'; exit 1; }\n" },
    });
    for (const command of ['run', 'status', 'logs', 'report']) {
      const { code, output } = await ralph(sandbox, [command]);
      assert.deepEqual(
        [code, output.includes('Fix a.txt'), output.length < 20_000],
        [0, true, true],
        command,
      );
    }
    const [{ title, evidence }] = status(sandbox).plan.stories;
    assert.deepEqual([title.length, evidence], [TITLE.length + 10, 'proven']);
  });
});
