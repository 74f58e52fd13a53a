import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../src/core/config/load';
import { agentCalls, nodeProject, ralph, startRalph, status } from '../support/cli';
import { dotnetTestProject } from '../support/dotnet-tests';
import { freePort, giveBrowser, pageOn, SERVE_JS } from '../support/page';
import { Sandbox } from '../support/sandbox';
import { needs, programOrSkip } from '../support/toolchains';
import { until } from '../support/until';

/** Says in the project's `seen` folder that it ran, and tries to say so in the test's home folder too. */
const stray = (who) => `mkdir -p seen; touch seen/${who}; touch ~/strayed-${who} || true`;
const strays = (project) => fs.readdirSync(project.home).filter((name) => name.startsWith('strayed'));

describe('a loop in the sandbox', () => {
  const bwrap = needs('bwrap');

  /** The scripted agent keeps its records beside the project. */
  function confined({ config, files, ...rest }) {
    const sandbox = { write: ['../agents'] };
    return bwrap.addTo(
      nodeProject({ ...rest, config: { sandbox, ...config }, files: { '.gitignore': 'seen/\n', ...files } }),
    );
  }

  function addHook(project, name, text) {
    fs.writeFileSync(project.path(`.git/hooks/${name}`), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }

  it('confines the agent, the reviewer, the checks and the hooks, and signs the commit with a key that none can read', async () => {
    const keygen = await programOrSkip('ssh-keygen');
    const project = confined({
      stories: ['a'],
      config: { verifiers: [stray('check')], reviewer: true, notify: 'touch ~/told' },
      turns: {
        a: [{ write: { 'a.js': '' }, sh: stray('agent') }],
        review: [{ sh: stray('reviewer'), say: '<review>PASS</review>' }],
      },
    }).link('ssh-keygen');
    const key = path.join(project.home, '.ssh', 'id_ed25519');
    fs.mkdirSync(path.dirname(key));
    execFileSync(keygen, ['-q', '-t', 'ed25519', '-N', '', '-f', key], {
      env: project.env,
    });
    for (const setting of [
      ['gpg.format', 'ssh'],
      ['user.signingKey', key],
      ['commit.gpgSign', 'true'],
    ])
      project.git('config', ...setting);
    addHook(project, 'pre-commit', `${stray('hook')}\ngit add a.js && ! cat '${key}'`);

    const { code, output } = await ralph(project, ['run', '--sandbox']);
    assert.equal(code, 0, output);
    assert.deepEqual(
      [fs.readdirSync(project.path('seen')), strays(project)],
      [['agent', 'check', 'hook', 'reviewer'], []],
    );
    assert.match(output, /Sandbox +on: .*\.\.\/agents[^]*add "~\/strayed-agent" to "write"/);
    assert.match(project.git('cat-file', 'commit', 'HEAD'), /BEGIN SSH SIGNATURE[^]*Ralph-Story: a/);
    assert.deepEqual(
      [project.git('status', '--short'), fs.existsSync(path.join(project.home, 'told'))],
      ['', true],
    );

    project
      .write({ '.ralph/prd.json': [{ id: 'b', title: 'B' }], 'a.js': 'b' })
      .git('commit', '-qam', 'Plan', '--no-verify');
    fs.rmSync(key);
    const before = project.git('rev-parse', 'HEAD');
    project.write({
      '../agents/agent/turns.json': {
        b: [{ write: { 'b.js': '' } }],
        review: [{ say: '<review>PASS</review>' }],
      },
    });
    assert.notEqual((await ralph(project, ['run'])).code, 0);
    assert.deepEqual(
      [project.git('rev-parse', 'HEAD'), project.exists('b.js')],
      [before, true],
      'No unsigned commit stays.',
    );
  });

  it('confines what recovery and an approval run after a start with --sandbox, or says that it cannot', async () => {
    const agent = `echo x > a.js; git add a.js; git commit -qnm Mine; touch seen; sleep 100`;
    const project = bwrap.addTo(
      nodeProject({
        stories: ['a'],
        config: {
          agent: { command: ['sh', 'agent.sh'] },
          verifiers: ['touch ~/strayed-check || true'],
          protect: ['a.js'],
        },
        files: {
          'agent.sh': `test -f seen && echo y > b.js && echo '<blocked>Why?</blocked>' && exit\n${agent}`,
          '.gitignore': 'seen\n',
        },
      }),
    );
    addHook(project, 'pre-commit', 'touch ~/strayed-hook || true');
    const killed = startRalph(project, ['run', '--sandbox']);
    await until(() => project.exists('seen'));
    killed.child.kill('SIGKILL');
    await killed.done;
    assert.match((await ralph(project, ['run', '--sandbox'])).output, /Why\?/);
    const { code, output } = await ralph(project, ['approve', 'a']);
    assert.deepEqual(
      [code, project.git('ls-files', '*.js', ':!test', ':!add.js'), strays(project)],
      [0, 'b.js', []],
      output,
    );

    fs.rmSync(path.join(project.bin, 'bwrap'));
    assert.match((await ralph(project, ['undo', 'a'])).output, /had a sandbox, which cannot be had/);
  });

  describe('with real tools', () => {
    const tools = [needs('pytest'), needs('dotnet')];
    const chromium = needs('chromium');

    it('runs setup, npm, pytest, dotnet test and a page verifier in a worktree', async () => {
      const page = pageOn(await freePort(), { shows: ['Orders'] });
      const project = confined({
        stories: [{ id: 'a', verify: { run: 'dotnet test', when: 'final' } }],
        config: {
          setup: `${stray('setup')}; npm install --offline --no-package-lock`,
          verifiers: [
            'npm test',
            'pytest',
            { ...page, serve: `${stray('server')}; ${page.serve}`, when: 'final' },
          ],
        },
        files: {
          ...dotnetTestProject(),
          '.gitignore': 'seen/\nbin/\nobj/\n',
          'serve.js': SERVE_JS,
          'test_tmp.py': 'def test_tmp(tmp_path):\n    (tmp_path / "a").write_text("a")\n',
          'Tests.cs':
            'public class Tests { public static void Writes() => System.IO.File.Create(System.AppContext.BaseDirectory + "../../../seen/dotnet"); }',
        },
        turns: [{ write: { 'index.html': 'Orders' } }],
      });
      for (const tool of tools) tool.addTo(project);
      // This checkout has the test adapter, and may lie in /tmp, of which a process sees only what it is pointed to.
      project.env.TESTS = __dirname;
      addHook(project, 'post-checkout', 'touch ~/strayed-checkout');
      const { code, output } = await ralph(giveBrowser(project, chromium), ['run', '--worktree']);
      assert.equal(code, 0, output);
      const seen = fs.readdirSync(path.join(status(project).run.root, 'seen'));
      assert.deepEqual([seen, strays(project)], [['dotnet', 'server', 'setup'], []]);
    });
  });

  it('is offered by init and the doctor where it works, and only there', async () => {
    const [able, unable] = [bwrap.addTo(new Sandbox()), new Sandbox()];
    for (const command of ['init', 'doctor']) {
      assert.match((await ralph(able, [command])).output, /A sandbox works on this machine/);
      assert.doesNotMatch((await ralph(unable, [command])).output, /sandbox works/);
    }
    assert.equal(loadConfig(able.root).sandbox, false);
    assert.equal((await ralph(able.write({ '.ralph': null }), ['init', '--sandbox'])).code, 0);
    assert.equal(loadConfig(able.root).sandbox, true);
  });
});

describe('a loop that cannot be confined', () => {
  for (const [args, remedy] of [
    [['run'], /bubblewrap|WSL/],
    [['doctor'], /bubblewrap|WSL/],
    [['plan', 'A goal'], /bubblewrap|WSL/],
    [['run', 'A prompt', '--chat', 'claude'], /outside the chat/],
    [['next'], /outside the chat/],
  ]) {
    it(`runs nothing for "${args.join(' ')}"`, async () => {
      const project = nodeProject({ stories: ['a'], config: { sandbox: true, verifiers: ['touch ran'] } });
      const { code, output } = await ralph(project, args);
      assert.deepEqual([code, agentCalls(project), project.exists('ran')], [2, [], false], output);
      assert.match(output, remedy);
      assert.equal(project.git('branch', '--show-current'), 'main');
    });
  }
});
