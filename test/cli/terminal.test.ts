import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { builtCli, nodeProject, ralph } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { fakeCli, recording } from '../support/recorded-cli';
import { needs } from '../support/toolchains';
import { until } from '../support/until';

/** Runs the CLI on a real terminal, in a shell that outlives a hang-up to note the exit code. */
function onTerminal(project, args, env) {
  const command = `trap : HUP; node "$CLI" ${args}; echo $? > ../code`;
  const child = spawn('script', ['--quiet', '--command', command, '/dev/null'], {
    cwd: project.root,
    env: { ...project.link('script').env, CLI: builtCli(), TERM: 'xterm', ...env },
  });
  let text = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (text += chunk));
  afterThisTest(() => ralph(project, ['cancel']).finally(() => child.kill('SIGKILL')));
  return {
    type: (keys) => child.stdin.write(keys),
    shows: (pattern) => until(() => pattern.test(text) && text, String(pattern)),
    hangUp: () => child.kill('SIGKILL') && once(child, 'exit'),
    exitCode: async () => Number(await until(() => project.exists('../code') && project.read('../code'))),
  };
}

const limited = () => nodeProject({ stories: ['a'], config: { verifiers: ['true'] }, turns: [{ exit: 75 }] });

describe('on a terminal', () => {
  needs('script');

  it('a run has colour and a countdown, and Ctrl-C cancels it', async () => {
    const terminal = onTerminal(limited(), 'run');
    assert.ok((await terminal.shows(/Going on in \d/)).includes('\x1b[32m✓'));
    terminal.type('\x03');
    await terminal.shows(/Cancelled/);
  });

  it('NO_COLOR makes it plain, and a terminal that has hung up does not crash it', async () => {
    const project = limited();
    const terminal = onTerminal(project, 'run', { NO_COLOR: '1' });
    assert.ok(!(await terminal.shows(/Waiting until/)).includes('\x1b'));
    await terminal.hangUp();
    await ralph(project, ['cancel']);
    assert.equal(await terminal.exitCode(), 130);
  });

  it('logs N is readable, and raw with --raw as in a pipe', async () => {
    const verifiers = ['echo Expected 3; false'];
    const project = nodeProject({ config: { agent: 'claude', verifiers } });
    fakeCli(project, 'claude', recording('claude', 'success'));
    await ralph(project, ['fix', '--max-iterations=1']);
    const readable = await onTerminal(project, 'logs 1', { NO_COLOR: '1' }).shows(/--raw/);
    assert.match(
      readable,
      /Iteration 1[^]*run node make.* \(1 line\)[^]*<promise>[^]*✗ echo[^]*│ +Expected 3[^]*still red/,
    );
    assert.doesNotMatch(readable, /"type"|File created/);
    const { stdout } = await ralph(project, ['logs', '1']);
    assert.match(stdout, /^==> Agent[^]*"type":"tool_use"/);
    const raw = await onTerminal(project, 'logs 1 --raw').shows(/^Expected 3\r\n\r\n/m);
    assert.equal(raw.replaceAll('\r', ''), stdout);
  });

  for (const [answer, isSaved] of [
    ['n', false],
    ['y', true],
  ]) {
    it(`plan asks before it saves, and takes "${answer}" for an answer`, async () => {
      const project = nodeProject({ turns: [{ say: JSON.stringify([{ id: 'x', title: 'Search' }]) }] });
      const terminal = onTerminal(project, 'plan Search');
      await terminal.shows(/\[Y\/n\]/);
      assert.equal(project.exists('.ralph/prd.json'), false);
      terminal.type(`${answer}\r`);
      assert.deepEqual([await terminal.exitCode(), project.exists('.ralph/prd.json')], [0, isSaved]);
    });
  }
});
