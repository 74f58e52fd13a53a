import assert from 'node:assert/strict';
import { ralph, startRalph, states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  addUserWork,
  changed,
  closed,
  HANG,
  refs,
  release,
  run,
  runUntilHung,
  setAgent,
  setHook,
  shellProject,
  TICK_ALL,
  untilHung,
  WORK,
} from './project';

const HANG_AFTER_WORK = `if [ -e a.txt ]; then ${HANG}; fi\n`;
const EDITED = 'true # edited';

describePosix('a run that is stopped', () => {
  const moments = {
    'SIGINT, while the agent works': { signal: 'SIGINT', agent: `${WORK}; ${TICK_ALL}; git add -A; ${HANG}` },
    'SIGTERM, during a check': { signal: 'SIGTERM', files: { 'test/check.sh': HANG_AFTER_WORK } },
    'SIGHUP, in a commit hook': { signal: 'SIGHUP', hook: HANG },
    'cancel, while the originals are swapped in': {
      agent: `${WORK}; echo '${EDITED}' > test/check.sh`,
      files: { 'test/check.sh': HANG_AFTER_WORK },
      check: (sandbox) => assert.equal(sandbox.read('test/check.sh'), `${EDITED}\n`),
    },
    "SIGINT, in the hook of the commit that tidies the agent's": {
      signal: 'SIGINT',
      agent: `${WORK}; git add dirty.txt; git commit -qnm Mine`,
      hook: HANG,
    },
  };
  for (const [moment, { signal, hook, check, ...project }] of Object.entries(moments)) {
    it(`by ${moment}, leaves nothing running or half done, and can go on`, async () => {
      const sandbox = shellProject(project);
      if (hook) setHook(sandbox, 'pre-commit', hook);
      const assertUserWork = addUserWork(sandbox);
      const runner = await runUntilHung(sandbox);
      await (signal ? runner.stop(signal) : ralph(sandbox, ['cancel']));
      assert.deepEqual(runner.alive(), []);
      const { code, stdout } = await runner.done;
      assert.equal(code, 130);
      assert.match(stdout, /Cancelled · 1 iteration[^]*Go on: +ralph-loop run/);
      assert.equal(status(sandbox).run.outcome, 'cancelled');
      assert.doesNotMatch(sandbox.read('.ralph/prd.json'), /true/);
      assertUserWork();
      check?.(sandbox);

      setAgent(sandbox, '');
      await run(sandbox);
      assert.ok(changed(sandbox).includes('a.txt'));
      assertUserWork();
    });
  }

  it('at its cap goes on with the old baseline, and with what the user did meanwhile', async () => {
    const sandbox = shellProject({ agent: `${WORK}; touch broken`, config: { maxAttempts: 2 } });
    await run(sandbox, 1, ['--max-iterations', '1']);
    sandbox.write({ 'code.txt': 'committed\n' }).git('commit', '-qm', 'Mine', 'code.txt');
    const assertUserWork = addUserWork(sandbox);

    // Were the leftovers taken for the user's, the baseline would be red and they would stay.
    setAgent(sandbox, '');
    await run(sandbox, 1);
    assert.deepEqual([states(sandbox), changed(sandbox)], [{ a: 'parked' }, ['code.txt']]);
    const [parked] = refs(sandbox, 'refs/ralph/parked');
    assert.deepEqual(changed(sandbox, `${parked}^`, parked), ['a.txt', 'broken']);
    assert.equal(sandbox.read('code.txt'), 'committed\n');
    assertUserWork();
  });
});

describePosix('a second loop', () => {
  it('is refused with the owner, at the same instant too and from any folder of the tree, and disturbs nothing', async () => {
    const sandbox = shellProject({ agent: `${HANG}; ${WORK}`, files: { 'pkg/.ralph/prd.json': [] } });
    const [one, two] = [startRalph(sandbox, ['run']), startRalph(sandbox, ['run'])];
    assert.equal((await Promise.race([one.done, two.done])).code, 3);
    const winner = await untilHung(
      sandbox,
      [one, two].find(({ child }) => child.exitCode === null),
    );
    assert.match(await run(sandbox, 3, [], { cwd: 'pkg' }), new RegExp(`process ${winner.child.pid} `));
    assert.equal(status(sandbox).run.state, 'running');
    release(winner);
    assert.equal((await winner.done).code, 0);
    assert.deepEqual(closed(sandbox), ['a']);
  });
});
