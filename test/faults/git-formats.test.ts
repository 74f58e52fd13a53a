import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { FEATURE, TESTS } from '../loop/play';
import { agentCalls, nodeProject, ralph, startRalph } from '../support/cli';
import { describePosix } from '../support/posix';
import { needs } from '../support/toolchains';
import { until } from '../support/until';

describePosix('a git that would leave a run waiting for its answer', () => {
  it('is refused before anything starts', async () => {
    const sandbox = nodeProject({ stories: ['A'] });
    fs.rmSync(path.join(sandbox.bin, 'git'));
    fs.writeFileSync(path.join(sandbox.bin, 'git'), '#!/bin/sh\necho git version 2.33.0\n', { mode: 0o755 });
    const { code, output } = await ralph(sandbox, ['run']);
    assert.deepEqual([code, agentCalls(sandbox)], [2, []]);
    assert.match(output, /git 2\.33\.0 is too old[^]*2\.33\.1/);
  });
});

describePosix('a repository whose refs are in a reftable', () => {
  const git = needs('git');

  function project(options) {
    const sandbox = nodeProject({ stories: ['A'], config: { verifiers: [TESTS] }, ...options });
    sandbox.link('git', git.program).write({ '.git': null }).git('init', '-q', '--ref-format=reftable');
    return sandbox.commit();
  }

  it("goes on after a crash, past a lock that it left, and keeps the user's commit since", async () => {
    const sandbox = project({ turns: [{ write: FEATURE, hang: true }, {}] });
    const { child } = startRalph(sandbox, ['run']);
    await until(() => agentCalls(sandbox).length > 0);
    child.kill('SIGKILL');
    await once(child, 'exit');
    sandbox.git('commit', '-q', '--allow-empty', '-m', 'Mine');
    sandbox.write({ '.git/reftable/tables.list.lock': '' });

    const { code, output } = await ralph(sandbox, ['run']);
    assert.equal(code, 0, output);
    assert.match(sandbox.git('log', '--format=%s'), /^feat: \[A\].*\nMine\nStart$/);
  });

  it('is left alone in the middle of a revert', async () => {
    const sandbox = project().write({ 'a.txt': '' }).commit('Add a');
    sandbox.git('revert', '--no-commit', 'HEAD');
    const { code, output } = await ralph(sandbox, ['run']);
    assert.deepEqual([code, agentCalls(sandbox)], [2, []], output);
    assert.match(output, /git revert is in progress/);
  });
});
