import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { AGENT_NAMES } from '../../src/core/config/values';
import { workflowText } from '../../src/core/setup/ci/workflow';
import { inert } from '../../src/core/text/inert';
import { ralph } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';
import { quickProject, storyCommits, writesOwnFile } from './project';

const WORKFLOW = '.github/workflows/ralph-loop.yml';
const HOSTILE = '$(touch pwned) ${{ secrets.X }} "; touch pwned';

function withTools(sandbox) {
  fs.writeFileSync(path.join(sandbox.bin, 'gh'), '#!/bin/sh\necho "$@" >> "$RUNNER_TEMP/gh"\n', {
    mode: 0o755,
  });
  return sandbox.link('tar').link('gzip');
}

/** Runs a job's shell steps as a runner would, on a shallow clone of its own. Artifacts pass through one folder. */
function runJob(sandbox, name, { label = name, story } = {}) {
  const workflow = parse(sandbox.read(WORKFLOW));
  const [workspace, temp] = ['workspace', 'temp'].map((folder) => path.join(sandbox.dir, label, folder));
  const artifacts = path.join(sandbox.dir, 'artifacts');
  for (const folder of [artifacts, path.join(temp, 'bundles')]) fs.mkdirSync(folder, { recursive: true });
  sandbox.git('clone', '-q', '--depth=1', `file://${sandbox.root}`, workspace);
  const env = {
    ...sandbox.env,
    ...workflow.env,
    // A runner's git knows no user.
    HOME: temp,
    STORY: story,
    RUNNER_TEMP: temp,
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: path.join(temp, 'output'),
    GITHUB_STEP_SUMMARY: path.join(temp, 'summary'),
    GITHUB_SHA: sandbox.git('rev-parse', 'HEAD'),
    GITHUB_REF_NAME: 'main',
    GITHUB_RUN_ID: '7',
    GITHUB_RUN_ATTEMPT: '1',
  };
  let failure;
  let output = '';
  for (const { run, uses = '' } of workflow.jobs[name].steps) {
    if (uses.includes('upload-artifact'))
      fs.cpSync(path.join(temp, 'bundles'), artifacts, { recursive: true });
    if (uses.includes('download-artifact'))
      fs.cpSync(artifacts, path.join(temp, 'bundles'), { recursive: true });
    if (!run || failure) continue;
    const step = spawnSync('bash', ['-eo', 'pipefail', '-c', run], { cwd: workspace, env, encoding: 'utf8' });
    output += step.stdout;
    if (step.status !== 0) failure = step.stdout + step.stderr;
  }
  return { failure, output, workspace, read: (file) => fs.readFileSync(path.join(temp, file), 'utf8') };
}

describe('init --ci', () => {
  it('writes a workflow whose steps list, work, land and open a pull request, each on its own clone', async () => {
    const sandbox = quickProject({
      stories: [
        { id: HOSTILE, title: HOSTILE },
        'left',
        'right',
        'stuck',
        { id: 'later', dependsOn: ['left'] },
      ],
      config: { setup: 'touch deps' },
      files: { '.gitignore': 'deps\n', 'check.sh': 'test -f deps && ! test -f left.txt -a -f right.txt\n' },
      turns: {
        ...writesOwnFile,
        [HOSTILE]: [{ write: { 'first.txt': '' } }],
        stuck: [{ say: '<blocked>No key</blocked>' }],
      },
    });
    withTools(sandbox);
    assert.equal((await ralph(sandbox, ['init', '--ci'])).code, 0);
    sandbox.commit('Add the workflow');
    const start = sandbox.git('rev-parse', 'main');

    const list = runJob(sandbox, 'list');
    assert.equal(list.read('output'), 'stories=[1,2,3,4]\n', list.failure);
    const work = ['1', '2', '3', '4'].map((story) =>
      runJob(sandbox, 'work', { label: `work-${story}`, story }),
    );
    assert.deepEqual(
      work.map(({ failure }) => failure !== undefined),
      [false, false, false, true],
      work[0].failure,
    );
    fs.writeFileSync(path.join(sandbox.dir, 'artifacts', 'broken.bundle'), 'not a bundle');
    const land = runJob(sandbox, 'land');

    assert.equal(land.failure, undefined);
    assert.deepEqual(storyCommits(sandbox, 'ralph/ci-7-1'), [inert(HOSTILE), 'left']);
    assert.equal(sandbox.git('rev-parse', 'main'), start);
    assert.match(land.read('gh'), /^pr create --base main --head ralph\/ci-7-1 /m);
    assert.match(land.read('body.md'), /right[^]*The checks got worse/);
    assert.ok([list, ...work, land].every(({ workspace }) => !fs.existsSync(path.join(workspace, 'pwned'))));
  });

  it("installs the project's dependencies, and keeps a title from acting on GitHub", async () => {
    const sandbox = quickProject({
      stories: [{ id: 'a', title: '[skip ci] closes #7 @name ##[error]' }],
      config: { verifiers: ['node_modules/.bin/checker'] },
      files: {
        '.gitignore': 'node_modules\n',
        '.npmrc': 'offline=true\naudit=false\nupdate-notifier=false\n',
        'package.json': { devDependencies: { checker: 'file:vendor/checker' } },
        'vendor/checker/package.json': { name: 'checker', version: '1.0.0', bin: 'checker' },
        'vendor/checker/checker': '#!/bin/sh\n',
      },
      turns: writesOwnFile,
    });
    spawnSync('npm', ['install'], { cwd: sandbox.root, env: sandbox.env });
    await ralph(withTools(sandbox), ['init', '--ci']);
    assert.match(sandbox.commit().read(WORKFLOW), /^ +npm ci$/m);

    const [work, land] = [runJob(sandbox, 'work', { story: '1' }), runJob(sandbox, 'land')];
    assert.deepEqual(
      [work.failure, land.failure, storyCommits(sandbox, 'ralph/ci-7-1')],
      [undefined, undefined, ['a']],
    );
    assert.doesNotMatch(land.read('body.md'), /skip ci\]|#7|@name/);
    for (const { output } of [work, land])
      assert.match(output, /^::stop-commands::(.{36})$[^]*##\[error\][^]*^::\1::$/m);
  });

  it('lets no story change a workflow, from a root below the top too, and lands no bundle that does', async () => {
    const sandbox = quickProject({
      stories: ['a'],
      turns: [{ write: { '../.github/workflows/x.yml': '', 'a.txt': '' } }],
    });
    const config = { ...JSON.parse(sandbox.read('.ralph/config.json')), verifiers: ['true'], maxAttempts: 1 };
    sandbox
      .write({ 'app/.ralph/config.json': config, 'app/.ralph/prd.json': sandbox.read('.ralph/prd.json') })
      .commit();
    const bundles = path.join(sandbox.dir, 'bundles');
    const inApp = (...args) => ralph(sandbox, args, { cwd: 'app' });

    const work = await inApp('ci', 'work', bundles, '1');
    assert.deepEqual([work.code, sandbox.exists('.github/workflows/x.yml')], [1, false], work.output);

    sandbox.git('switch', '-q', '-c', 'other');
    sandbox.write({ '.github/workflows/x.yml': '' }).commit('feat: a\n\nRalph-Story: a');
    fs.mkdirSync(bundles, { recursive: true });
    sandbox.git('bundle', 'create', path.join(bundles, 'story-1.bundle'), 'main..HEAD');
    sandbox.git('switch', '-q', 'main');
    assert.match((await inApp('ci', 'land', bundles)).output, /changes files that may not be changed/);
  });

  it('leaves the install to a setup command, but still provides its package manager', () => {
    const installs = [
      { command: 'uv sync', tool: 'pipx install uv' },
      { command: 'pip install x', isGlobal: true },
    ];
    const text = workflowText({ folder: '', plan: 'prd.json', installs, hasSetup: true });
    assert.deepEqual(text.match(/(?<=^ +)(uv|pipx?) .*/gm).slice(0, 2), ['pipx install uv', 'pip install x']);
  });

  it("lets Codex's sandbox start, and no other agent's job change the kernel", () => {
    const relaxing = AGENT_NAMES.filter((agent) =>
      workflowText({ agent, folder: '', plan: 'prd.json' }).includes(
        'apparmor_restrict_unprivileged_userns=0',
      ),
    );
    assert.deepEqual(relaxing, ['codex']);
  });

  it('installs the sandbox for both jobs that run checks, if the project has it on', () => {
    const installs = (hasSandbox) =>
      workflowText({ folder: '', plan: 'prd.json', hasSandbox }).match(/bubblewrap\n.*userns=0/g);
    assert.deepEqual([installs(true).length, installs(false)], [2, null]);
  });

  it('refuses a path that GitHub would evaluate', () => {
    for (const paths of [
      { folder: '${{ github.token }}', plan: 'a' },
      { folder: '', plan: '${{ 1 }}.md' },
    ])
      assert.throws(() => workflowText(paths), { code: 'usage' });
  });

  it('never overwrites', async () => {
    const sandbox = quickProject({ stories: ['a'], files: { [WORKFLOW]: 'mine\n' } });
    const { code, output } = await ralph(sandbox, ['init', '--ci', '--agent', 'claude']);
    assert.equal(code, 0);
    assert.match(output, /ANTHROPIC_API_KEY/);
    assert.equal(sandbox.read(WORKFLOW), 'mine\n');
  });

  it('gives write permission to the last job alone, and puts no expression in a shell', () => {
    const { permissions, jobs } = parse(workflowText({ agent: 'claude', folder: '', plan: 'prd.json' }));
    assert.deepEqual(permissions, { contents: 'read' });
    assert.deepEqual(
      Object.keys(jobs).filter((name) => jobs[name].permissions),
      ['land'],
    );
    for (const { run = '' } of Object.values(jobs).flatMap(({ steps }) => steps))
      assert.doesNotMatch(run, /\$\{\{|merge/);
  });

  describe('with actionlint', () => {
    const actionlint = needs('actionlint');

    it('passes for every agent', () => {
      const sandbox = new Sandbox();
      const texts = [...AGENT_NAMES, undefined].map((agent) => [
        `${agent}.yml`,
        workflowText({
          agent,
          folder: 'my pkg',
          plan: 'prd.json',
          ...(agent && {
            nodeFile: '.nvmrc',
            installs: [{ command: 'cd web && bun install', tool: 'npm install -g bun' }],
          }),
        }),
      ]);
      sandbox.write(Object.fromEntries(texts));
      actionlint.addTo(sandbox);
      const { status, stdout } = spawnSync(
        'actionlint',
        texts.map(([name]) => name),
        { cwd: sandbox.root, env: sandbox.env, encoding: 'utf8' },
      );
      assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
    });
  });
});
