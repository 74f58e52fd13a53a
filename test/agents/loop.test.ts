import assert from 'node:assert/strict';
import { ralph, startRalph, status } from '../support/cli';
import { needsAgent } from '../support/model/connect';
import { REAL_CLIS } from '../support/model/scenarios';
import { completesTwoStories, twoStories } from '../support/model/two-stories';
import { until } from '../support/until';

for (const name of REAL_CLIS) {
  describe(`a story loop with the real ${name}`, function () {
    this.timeout(300_000);
    const cli = needsAgent(name);

    it('catches a false claim and completes a two-story plan', () => completesTwoStories(cli, name));

    it('waits at a 429 until it is cancelled', async () => {
      const sandbox = twoStories(name);
      await cli.connect(sandbox, [{ status: 429, headers: { 'retry-after': '1' } }]);
      sandbox.env.CLAUDE_CODE_MAX_RETRIES = '2';
      const loop = startRalph(sandbox, ['run']);
      await until(() => /Waiting until/.test(loop.output()));
      await ralph(sandbox, ['cancel']);
      assert.equal((await loop.done).code, 130);
      assert.deepEqual(status(sandbox).plan.stories[0].attempts, []);
    });

    it('stops at a 401 with the login command', async () => {
      const sandbox = twoStories(name);
      await cli.connect(sandbox, [{ status: 401 }]);
      const { code, output } = await ralph(sandbox, ['run']);
      assert.equal(code, 2, output);
      assert.match(output, new RegExp(`not logged in[^]*un "${name}`));
    });
  });
}
