import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  addUserWork,
  assertSecretNotStored,
  changed,
  closed,
  HANG,
  refs,
  run,
  runUntilHung,
  setAgent,
  setHook,
  shellProject,
  TICK_ALL,
  WORK,
} from './project';

const STATE = '.git/ralph/trees/main';

async function crash(sandbox) {
  const runner = await runUntilHung(sandbox);
  await runner.stop('SIGKILL');
  return runner;
}

/** As if the crash had happened a while ago, and all that the agent did before it. */
function letTimePass(sandbox) {
  const earlier = new Date(Date.now() - 2 * 3_600_000);
  for (const file of fs.readdirSync(sandbox.root, { recursive: true }))
    fs.utimesSync(sandbox.path(file), earlier, earlier);
}

describePosix('after kill -9', () => {
  it("ends the orphans, believes none of the agent's ticks, and gets past torn and stale files", async () => {
    const sandbox = shellProject({ stories: ['a', 'b'], agent: `${WORK}; ${TICK_ALL}; ${HANG}` });
    const runner = await crash(sandbox);
    assert.equal(runner.alive().length, 2);

    const { branch, dir } = status(sandbox).run;
    fs.appendFileSync(path.join(dir, 'journal.jsonl'), '{"type":"run-ended","outco');
    for (const lock of ['index', 'HEAD', `refs/heads/${branch}`])
      sandbox.write({ [`.git/${lock}.lock`]: '' });
    sandbox.write({ [`.ralph/.ralph-${runner.child.pid}.tmp`]: 'half', [`${STATE}/locks/empty.json`]: '' });
    // The runner's pid now belongs to another process: this one.
    for (const name of fs.readdirSync(sandbox.path(`${STATE}/locks`))) {
      const file = `${STATE}/locks/${name}`;
      sandbox.write({
        [file]: sandbox.read(file).replace(`"pid":${runner.child.pid}`, `"pid":${process.pid}`),
      });
    }

    const shown = status(sandbox);
    assert.equal(shown.run.state, 'interrupted');
    assert.deepEqual(
      shown.plan.stories.map(({ state }) => state),
      ['open', 'open'],
    );
    await run(sandbox);
    assert.deepEqual(runner.alive(), []);
    assert.deepEqual(closed(sandbox), ['a', 'b']);
    assert.equal(sandbox.git('status', '--porcelain'), '');
  });

  it('neither commits nor deletes an ignored file that the agent had staged', async () => {
    const sandbox = shellProject({ agent: `touch broken; : > .gitignore; git add -A; ${HANG}` });
    const assertUserWork = addUserWork(sandbox);
    await crash(sandbox);
    await run(sandbox, 1);
    assertUserWork();
    assert.equal(sandbox.git('log', '--all', '--format=%s', '--', '.env'), '');
  });

  it('brings the real files back from a swap, and keeps what the user wrote meanwhile', async () => {
    const sandbox = shellProject({
      agent: `${WORK}; echo 'true # edited' > test/check.sh`,
      files: { 'test/check.sh': `if [ -e a.txt ]; then ${HANG}; fi\n` },
    });
    const assertUserWork = addUserWork(sandbox);
    await crash(sandbox);
    sandbox.write({ 'test/check.sh': 'mine\n' });
    setAgent(sandbox, '');
    const ref = /kept in\s+(refs\S+)/.exec(await run(sandbox))[1];
    assert.equal(sandbox.git('show', `${ref}:test/check.sh`), 'mine');
    assert.equal(sandbox.git('show', 'HEAD:test/check.sh'), 'true # edited');
    assertUserWork();
    assertSecretNotStored(sandbox);
  });

  for (const hook of ['pre-commit', 'post-commit']) {
    it(`commits the story once when it struck in the ${hook} hook`, async () => {
      const sandbox = shellProject();
      setHook(sandbox, hook, HANG);
      const runner = await crash(sandbox);
      assert.deepEqual(states(sandbox), { a: 'open' });
      await run(sandbox);
      assert.deepEqual([closed(sandbox), runner.alive()], [['a'], []]);
      assert.equal(status(sandbox).plan.stories[0].evidence, 'claimed');
      assert.equal(sandbox.git('status', '--porcelain'), '');
    });
  }

  it('checks again what a hook had rewritten for the commit', async () => {
    const sandbox = shellProject({ files: { 'test/check.sh': '! grep -qs spoilt a.txt\n' } });
    setHook(sandbox, 'pre-commit', 'echo spoilt > a.txt; git add a.txt');
    setHook(sandbox, 'post-commit', HANG);
    await crash(sandbox);
    await run(sandbox, 1);
    assert.deepEqual(
      [states(sandbox), closed(sandbox), sandbox.exists('a.txt')],
      [{ a: 'parked' }, [], false],
    );
  });

  it("finishes parking when it struck just after the agent's commits were reverted", async () => {
    const sandbox = shellProject({ agent: 'touch broken; git add -A; git commit -qm Mine' });
    setHook(sandbox, 'post-commit', `if [ ! -e broken ]; then ${HANG}; fi`);
    await crash(sandbox);
    await run(sandbox, 1);
    assert.deepEqual([states(sandbox), changed(sandbox)], [{ a: 'parked' }, []]);
    assert.equal(sandbox.git('status', '--porcelain'), '');
  });

  it('undoes a change of branch that the agent made', async () => {
    const sandbox = shellProject({
      config: { branch: 'current' },
      agent: `git switch -qc other; ${TICK_ALL}; ${HANG}`,
    });
    await crash(sandbox);
    setAgent(sandbox, WORK);
    await run(sandbox);
    assert.deepEqual([sandbox.git('branch', '--show-current'), closed(sandbox)], ['main', ['a']]);
  });

  it("leaves the user's later commits alone, though the story is parked", async () => {
    const sandbox = shellProject({ agent: `touch broken; ${TICK_ALL}; ${HANG}` });
    sandbox.write({ 'dirty.txt': 'mine\n' });
    await crash(sandbox);
    letTimePass(sandbox);
    const config = `// Mine.\n${sandbox.read('.ralph/config.json')}`;
    sandbox.write({ 'code.txt': 'mine too\n', '.ralph/config.json': config }).git('commit', '-qam', 'Mine');
    const mine = sandbox.git('rev-parse', 'HEAD');
    await run(sandbox, 1);
    assert.deepEqual(states(sandbox), { a: 'parked' });
    assert.equal(sandbox.git('rev-parse', 'HEAD'), mine);
    assert.deepEqual(
      ['code.txt', '.ralph/config.json'].map((file) => sandbox.read(file)),
      ['mine too\n', config],
    );
    const [parked] = refs(sandbox, 'refs/ralph/parked');
    assert.deepEqual(changed(sandbox, `${parked}^`, parked), ['broken']);
  });

  it("takes the next morning's edits for the user's, but not the agent's tick among them", async () => {
    const sandbox = shellProject({ agent: `touch broken; ${TICK_ALL}; ${HANG}` });
    await crash(sandbox);
    letTimePass(sandbox);
    const config = `// Mine.\n${sandbox.read('.ralph/config.json')}`;
    const plan = sandbox.read('.ralph/prd.json').replace('A story', 'My title');
    sandbox.write({
      'code.txt': 'mine\n',
      'new.txt': 'mine\n',
      '.ralph/config.json': config,
      '.ralph/prd.json': plan,
    });
    await run(sandbox, 1);
    assert.deepEqual(
      ['code.txt', 'new.txt', '.ralph/config.json', '.ralph/prd.json'].map((file) => sandbox.read(file)),
      ['mine\n', 'mine\n', config, plan.replace('true', 'false')],
    );
    assert.equal(sandbox.exists('broken'), false);
  });

  it("does not drag the user back from another branch, or end the user's merge", async () => {
    const sandbox = shellProject({ agent: `${TICK_ALL}; ${HANG}; ${WORK}` });
    sandbox.git('switch', '-qc', 'other');
    sandbox.write({ 'code.txt': 'other\n' }).commit('Other').git('switch', '-q', 'main');
    sandbox.write({ 'code.txt': 'main\n' }).commit('Main');
    await crash(sandbox);
    letTimePass(sandbox);
    sandbox.git('switch', '-q', 'other');
    assert.throws(() => sandbox.git('merge', 'main'));
    assert.match(await run(sandbox, 2), /git merge is in progress/);
    sandbox.git('merge', '--abort');

    await run(sandbox);
    assert.deepEqual([sandbox.git('branch', '--show-current'), closed(sandbox)], ['other', ['a']]);
    assert.equal(sandbox.read('code.txt'), 'other\n');
  });
});
