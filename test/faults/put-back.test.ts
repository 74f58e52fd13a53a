import assert from 'node:assert/strict';
import { status, states } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  assertSecretNotStored,
  changed,
  HANG,
  refs,
  run,
  runUntilHung,
  SECRET,
  setAgent,
  setHook,
  shellProject,
  WORK,
} from './project';

const PROGRESS = '.ralph/progress.md';
const NOTES = '# Progress\n\n## Guardrails\n\n- Never touch the ledger.\n\n## Log\n\n- An earlier line.\n';

describePosix('the progress file', () => {
  it('keeps the guardrail that the agent drops, and loses the secret that it adds', async () => {
    const sandbox = shellProject({
      agent: `${WORK}; echo "I used $SHOP_TOKEN" > ${PROGRESS}`,
      files: { [PROGRESS]: NOTES },
    });
    await run(sandbox, 0, [], { env: { SHOP_TOKEN: 'fake-0123456789' } });
    const committed = sandbox.git('show', `HEAD:${PROGRESS}`);
    assert.match(committed, /Never touch the ledger/);
    assert.match(committed, /I used \*\*\*/);
  });

  it('comes back whole when the agent deletes it', async () => {
    const sandbox = shellProject({ agent: `${WORK}; rm ${PROGRESS}`, files: { [PROGRESS]: NOTES } });
    await run(sandbox);
    assert.ok(sandbox.read(PROGRESS).startsWith(NOTES));
  });
});

describePosix('what is whose', () => {
  it("the files of a commit that the agent dropped are not its next attempt's work", async () => {
    const sandbox = shellProject({
      agent: `if [ -e "$HOME/once" ]; then ${WORK}; else touch "$HOME/once"; git reset -q --hard HEAD^; fi`,
      config: { maxAttempts: 2 },
    });
    sandbox.write({ 'code.txt': 'newer\n' }).commit('Newer');
    await run(sandbox);
    assert.deepEqual([changed(sandbox), sandbox.read('code.txt')], [['a.txt'], 'newer\n']);
  });

  it('a merge that the agent leaves unfinished is ended, and costs the attempt', async () => {
    const sandbox = shellProject({ agent: 'git merge -q --no-ff --no-commit side' });
    sandbox.git('switch', '-qc', 'side');
    sandbox.write({ 'side.txt': 'side\n' }).commit('Side').git('switch', '-q', 'main');
    await run(sandbox, 1);
    assert.equal(status(sandbox).plan.stories[0].reason.code, 'forbidden');
    assert.deepEqual([sandbox.exists('.git/MERGE_HEAD'), sandbox.exists('side.txt')], [false, false]);
  });

  it('unfinished work is forgotten once the user has left the commit that it built on', async () => {
    const sandbox = shellProject({
      agent: `${WORK}; touch broken`,
      config: { branch: 'current', maxAttempts: 2 },
    });
    sandbox.commit('Second');
    await run(sandbox, 1, ['--max-iterations', '1']);
    sandbox.git('switch', '-qc', 'other', 'HEAD^');
    sandbox.write({ broken: null, 'a.txt': 'mine\n' });

    setAgent(sandbox, 'touch broken');
    await run(sandbox, 1);
    assert.deepEqual([states(sandbox), sandbox.read('a.txt')], [{ a: 'parked' }, 'mine\n']);
  });

  it('an ignored file stays out of git when kill -9 strikes with .gitignore emptied', async () => {
    const sandbox = shellProject({ agent: `: > .gitignore; touch broken; ${HANG}` }).write({
      '.env': SECRET,
    });
    await (await runUntilHung(sandbox)).stop('SIGKILL');
    await run(sandbox, 1);
    assert.equal(sandbox.read('.env'), SECRET);
    assertSecretNotStored(sandbox);
  });

  it('parking that kill -9 cut short is finished, and the story still points to its work', async () => {
    const sandbox = shellProject({ agent: 'touch broken; git add broken; git commit -qnm Broken' });
    setHook(sandbox, 'pre-commit', HANG);
    await (await runUntilHung(sandbox)).stop('SIGKILL');

    setAgent(sandbox, WORK);
    await run(sandbox, 1);
    const [parked] = refs(sandbox, 'refs/ralph/parked');
    assert.deepEqual([states(sandbox), changed(sandbox)], [{ a: 'parked' }, []]);
    assert.equal(status(sandbox).plan.stories[0].ref, parked);
    assert.deepEqual(changed(sandbox, `${parked}^`, parked), ['broken']);
  });
});
