import assert from 'node:assert/strict';
import { once } from 'node:events';
import { fixture, pidIn, runs } from '../core/process/processes';
import { FEATURE, TESTS } from '../loop/play';
import { agentCalls, nodeProject, ralph, startRalph } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';

const project = (options) =>
  nodeProject({
    name: '注文 管理',
    stories: ['A'],
    ...options,
    config: { verifiers: [TESTS], ...options.config },
  });

async function completes(box, args) {
  const { code, output } = await ralph(box, args);
  assert.equal(code, 0, output);
  assert.match(output, /ALL STORIES ARE COMPLETE/);
}

describe('a loop on Windows', () => {
  it('plays the demo', () => completes(new Sandbox(), ['demo']));

  it('lands parallel stories with CRLF files, in a Japanese path', async () => {
    const turns = { A: [{ write: { '資料/a.md': 'a\r\n' } }], B: [{ write: FEATURE }] };
    const box = project({ stories: ['A', 'B'], turns });
    box.git('config', 'core.autocrlf', 'true');
    await completes(box, ['run', '--jobs', '2']);
    assert.deepEqual([box.git('status', '--porcelain'), box.read('資料/a.md')], ['', 'a\r\n']);
  });

  it('never takes a file of the project for git', async () => {
    const box = project({ turns: [{ write: FEATURE }] }).write({ 'git.exe': 'no program' });
    await completes(box, ['run', '--worktree']);
  });

  it('is cancelled from another terminal, and keeps the work', async () => {
    const box = project({ turns: [{ write: FEATURE, hang: true }] });
    const { done } = startRalph(box, ['run']);
    const [{ pid }] = await until(() => agentCalls(box).length > 0 && agentCalls(box));
    assert.equal((await ralph(box, ['cancel'])).code, 0);
    await done;
    assert.deepEqual([runs(pid), box.exists('sub.js')], [false, true]);
  });

  it('ends the verifier that a crashed run left, and goes on', async () => {
    const box = project({ turns: [{ write: FEATURE }] });
    const linger = fixture('linger.js', '../pid')
      .map((word) => `"${word}"`)
      .join(' ');
    const { child } = startRalph(box, ['run', '--verify', linger]);
    const pid = await pidIn(box, '../pid');
    child.kill('SIGKILL');
    await once(child, 'exit');
    assert.equal(runs(pid), true);
    await completes(box, ['run']);
    assert.equal(runs(pid), false);
  });
});
