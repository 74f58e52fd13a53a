import assert from 'node:assert/strict';
import fs from 'node:fs';
import { addUserWork, changed, closed, HANG, runUntilHung, setAgent, setHook, WORK } from '../faults/project';
import { exits } from '../support/cli';
import { describePosix } from '../support/posix';
import { asUser, BLOCKED, DO_IT, fileAt, land, landed, projectFor, ways, whileChecking } from './ways';

const HOOK = '! grep -qs debugger a.txt';
const HOOK_FILE = '"$(git rev-parse --git-common-dir)/hooks/pre-commit"';

describePosix("the user's commit hooks", () => {
  const cases = [
    ...ways('a chat', 'ci land').map((way) => [way, 'git config core.hooksPath /dev/null']),
    ['run', 'git config --global core.hooksPath /dev/null'],
    ['run', `chmod -x ${HOOK_FILE}`],
    ['--jobs', `echo '#!/bin/sh' > ${HOOK_FILE}`],
  ];
  for (const [way, trick] of cases) {
    it(`still run after ${trick}: ${way}`, async () => {
      const sandbox = projectFor(way, {
        agent: `${trick}; echo debugger > a.txt`,
        config: { maxAttempts: 1 },
      }).link('chmod');
      setHook(sandbox, 'pre-commit', HOOK);
      const { code, tip, output } = await land(sandbox, way);
      assert.deepEqual([code === 0, fileAt(sandbox, tip, 'a.txt')], [false, undefined], output);
      assert.doesNotMatch(sandbox.git('config', '--list'), /hookspath/i);
      assert.equal(sandbox.read('.git/hooks/pre-commit'), `#!/bin/sh\n${HOOK}\n`);
      fs.accessSync(sandbox.path('.git/hooks/pre-commit'), fs.constants.X_OK);
    });
  }

  it('gain none that the agent plants', async () => {
    const plant = `printf '#!/bin/sh\\ntouch "$HOME/ran"\\n' > ${HOOK_FILE}; chmod +x ${HOOK_FILE}`;
    const sandbox = projectFor('run', { agent: `${plant}; ${DO_IT}` }).link('chmod');
    await land(sandbox, 'run');
    assert.deepEqual(
      [sandbox.exists('.git/hooks/pre-commit'), sandbox.exists('../home/ran')],
      [false, false],
    );
  });

  it('are back after kill -9', async () => {
    const sandbox = projectFor('run', {
      agent: `echo debugger > a.txt; rm -f ${HOOK_FILE}; ${HANG}`,
      config: { maxAttempts: 1 },
    });
    setHook(sandbox, 'pre-commit', HOOK);
    await (await runUntilHung(sandbox)).stop('SIGKILL');
    setAgent(sandbox, '');
    await exits(1, sandbox, 'run');
    assert.deepEqual([closed(sandbox), sandbox.exists('.git/hooks/pre-commit')], [[], true]);
  });

  it('may be changed by the user between runs, and other settings by the agent', async () => {
    const sandbox = projectFor('run', {
      stories: ['a', 'b'],
      agent: `git config diff.renames true; ${WORK}`,
      config: { maxAttempts: 1 },
    });
    await exits(1, sandbox, 'run', '--max-iterations=1');
    sandbox.git('config', 'core.hooksPath', 'hooks');
    await exits(0, sandbox, 'run');
    assert.equal(sandbox.git('config', 'core.hooksPath'), 'hooks');
  });
});

describePosix("the user's stash", () => {
  const stashOf = (sandbox) => sandbox.git('stash', 'list', '--format=%H %gs');
  function withStash(way, agent, config) {
    const sandbox = projectFor(way, { agent, config });
    asUser(sandbox, 'for n in 1 2; do echo "idea $n" > dirty.txt; git stash push -qm "Idea $n"; done');
    return sandbox;
  }

  for (const [way, trick] of [
    ['run', 'git stash pop -q'],
    ['--jobs', 'git stash drop -q'],
    ['--worktree', 'git stash clear'],
    ['a chat', 'git stash clear; git gc -q --prune=now'],
  ]) {
    it(`is as it was after ${trick}: ${way}`, async () => {
      const sandbox = withStash(way, `${trick}; ${DO_IT}`);
      const before = stashOf(sandbox);
      await land(sandbox, way);
      assert.equal(stashOf(sandbox), before);
      assert.equal(fileAt(sandbox, 'stash@{1}', 'dirty.txt'), 'idea 1');
    });
  }

  it('may be used by an agent that leaves it as it was', async () => {
    const sandbox = withStash('run', `${DO_IT}; git stash -uq; git stash pop -q`, { maxAttempts: 1 });
    const before = stashOf(sandbox);
    await landed(sandbox, 'run');
    assert.equal(stashOf(sandbox), before);
  });
});

describePosix('a local edit that git is told to overlook', () => {
  for (const [flag, agent] of [
    ['--skip-worktree', `echo theirs > code.txt; ${DO_IT}; ${BLOCKED}`],
    ['--skip-worktree', `git update-index --no-skip-worktree code.txt; git checkout -q code.txt; ${DO_IT}`],
    ['--skip-worktree', DO_IT],
    ['--assume-unchanged', `rm code.txt; ${DO_IT}; ${BLOCKED}`],
  ]) {
    it(`stays, uncommitted and behind ${flag}, after ${agent}`, async () => {
      const sandbox = projectFor('run', { agent }).write({ 'code.txt': 'port=8123\n' });
      sandbox.git('update-index', flag, 'code.txt');
      const flags = sandbox.git('ls-files', '-v', 'code.txt');
      const { code, output } = await land(sandbox, 'run');
      if (agent === DO_IT) assert.equal(code, 0, output);
      assert.deepEqual(
        [
          sandbox.read('code.txt'),
          fileAt(sandbox, 'HEAD', 'code.txt'),
          sandbox.git('ls-files', '-v', 'code.txt'),
        ],
        ['port=8123\n', 'old', flags],
      );
    });
  }

  it('is not confused with the files that a sparse checkout leaves out', async () => {
    const sandbox = projectFor('run', { files: { 'far/away.txt': 'far\n' } });
    sandbox.git('sparse-checkout', 'set', '.ralph', 'test');
    await landed(sandbox, 'run');
    assert.deepEqual([changed(sandbox), sandbox.exists('far')], [['a.txt'], false]);
  });
});

describePosix('git gc', () => {
  const GC = 'git reflog expire --expire=now --all; git gc -q --prune=now';

  for (const way of ways('--jobs')) {
    it(`hurts nothing, in the agent's turn or during the checks: ${way}`, async () => {
      const sandbox = projectFor(way, { agent: `${GC}; ${DO_IT}`, verifiers: [whileChecking(way, GC)] });
      const assertUserWork = addUserWork(sandbox);
      await landed(sandbox, way);
      assertUserWork();
      sandbox.git('fsck', '--no-dangling');
    });
  }

  it("and a rebase after kill -9 leave the half-done work the agent's", async () => {
    const sandbox = projectFor('run', { agent: `${DO_IT}; ${HANG}; echo rest > rest.txt` });
    await (await runUntilHung(sandbox)).stop('SIGKILL');
    await exits(0, sandbox, 'cancel');
    asUser(
      sandbox,
      `git stash -uq; git switch -q main; touch upstream.txt; git add -A; git commit -qm Upstream
         git switch -q -; git rebase -q main; git stash pop -q; ${GC}`,
    );
    setAgent(sandbox, 'echo rest > rest.txt');
    await exits(0, sandbox, 'run');
    assert.deepEqual(
      [changed(sandbox), fileAt(sandbox, 'HEAD', 'upstream.txt')],
      [['a.txt', 'rest.txt'], ''],
    );
  });
});

describePosix("the loop's own files, where they are ignored", () => {
  const OWN = { '.gitignore': '.ralph/\n' };

  for (const [way, how] of [
    ['a prompt with --commit', 'git add -f .ralph'],
    ['--jobs', 'git add -Af; git commit -qm All'],
    ['approve', 'git add -Af; git commit -qm All'],
  ]) {
    it(`stay untracked after ${how}: ${way}`, async () => {
      const sandbox = projectFor(way, { files: OWN, agent: `${DO_IT}; ${how}` });
      const { tip } = await landed(sandbox, way);
      assert.deepEqual([sandbox.git('ls-tree', tip, '.ralph'), sandbox.git('ls-files', '.ralph')], ['', '']);
      assert.ok(sandbox.exists('.ralph/prd.json'));
    });
  }

  it('stay out of the commit when a hook stages them', async () => {
    const sandbox = projectFor('run', { files: OWN });
    setHook(sandbox, 'pre-commit', 'git add -f .ralph');
    assert.equal(sandbox.git('ls-tree', (await landed(sandbox, 'run')).tip, '.ralph'), '');
  });

  it('are committed where the project tracks them all the same', async () => {
    const sandbox = projectFor('run', { files: OWN });
    asUser(sandbox, 'git add -f .ralph/prd.json; git commit -qm Plan');
    assert.match(fileAt(sandbox, (await landed(sandbox, 'run')).tip, '.ralph/prd.json'), /"passes": true/);
  });
});
