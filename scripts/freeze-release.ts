// Writes test/released/fixtures with the released build, never with this one:
//   git worktree add --detach ../release 24e4e3d && (cd ../release && npm ci && npm run build)
//   npx tsx scripts/freeze-release.ts ../release [FIXTURE...]
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { freeze } from '../test/released/frozen';
import { AGENT, cursorEvent, PROMISE, setAgent, USER_FILES } from '../test/released/project';
import { nodeTest } from '../test/support/cli';
import { Sandbox } from '../test/support/sandbox';
import { until } from '../test/support/until';

const RELEASE = '24e4e3d';
const [checkout, ...only] = process.argv.slice(2);
const cli = path.resolve(checkout, 'dist', 'cli.js');

/** Says that it has come this far, and stays until the script lets it go. */
const HANG = 'mkdir -p "$HOME/hung"; touch "$HOME/hung/$$"; while [ -e "$HOME/hung/$$" ]; do sleep 0.1; done';
const HALF = 'echo half > "$id.txt"';
const TICK_ALL = 'plan=$(sed s/false/true/ .ralph/prd.json); echo "$plan" > .ralph/prd.json';
const DOUBLE = "echo 'exports.double = (n) => n * 2;' > double.js";
const BREAK = "echo 'exports.add = () => 0;' > add.js";

const ADD_TEST = nodeTest('adds', "assert.equal(require('../add').add(1, 2), 3)");
const RED = {
  'double.js': 'exports.double = () => 0;\n',
  'test/double.test.js': nodeTest('doubles', "assert.equal(require('../double').double(2), 4)"),
};

function project(stories, agent, { config, files } = {}) {
  const sandbox = new Sandbox();
  setAgent(sandbox, agent);
  sandbox
    .write({
      '.gitignore': '.env\n',
      '.ralph/config.json': { agent: AGENT, verifiers: ['node --test'], maxAttempts: 2, ...config },
      '.ralph/prd.json': stories.map((id, at) => ({ id, title: `Story ${id}`, passes: false, priority: at })),
      'add.js': 'exports.add = (a, b) => a + b;\n',
      'test/add.test.js': ADD_TEST,
      'dirty.txt': 'old\n',
      ...files,
    })
    .commit();
  sandbox.write(USER_FILES).git('add', 'staged.txt');
  return sandbox;
}

function ralph(sandbox, code, args, input = '') {
  const options = { cwd: sandbox.root, env: sandbox.env, input, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], options);
  assert.equal(status, code, stdout + stderr);
  return stdout;
}

/** Runs until `count` processes are at `HANG`, then ends the runner with `signal`. */
async function interrupt(sandbox, signal, { args = [], count = 1 } = {}) {
  const hung = path.join(sandbox.home, 'hung');
  const options = { cwd: sandbox.root, env: sandbox.env, stdio: 'ignore' };
  const runner = spawn(process.execPath, [cli, 'run', ...args], options);
  await until(() => fs.existsSync(hung) && fs.readdirSync(hung).length === count);
  runner.kill(signal);
  await once(runner, 'exit');
  // What outlived the runner must not go on with its work.
  if (signal === 'SIGKILL') for (const pid of fs.readdirSync(hung)) killGroupOf(pid);
  return sandbox;
}

function killGroupOf(pid) {
  process.kill(-Number(execFileSync('ps', ['-o', 'pgid=', '-p', pid])), 'SIGKILL');
}

function withHook(sandbox, name, script) {
  fs.writeFileSync(sandbox.path(`.git/hooks/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return sandbox;
}

const killed = (sandbox, step) =>
  interrupt(sandbox, 'SIGKILL').then(() => {
    assert.ok(sandbox.exists(`.git/ralph/trees/main/step-${step}.json`), `It was not killed in a ${step}.`);
    return sandbox;
  });

const killedInHook = (hook) =>
  killed(withHook(project(['a', 'b'], `${HALF}; ${PROMISE}`), hook, HANG), 'commit');

const FIXTURES = {
  finished() {
    const sandbox = project(
      ['tested', 'claimed', 'blocked', 'review', 'broken', 'skipped', 'retried'],
      `case $id in
         tested) ${DOUBLE};;
         review) ;;
         broken) ${HALF}; ${BREAK};;
         *) ${HALF};;
       esac
       case $id in
         blocked|skipped|retried) echo '<blocked>Which currency?</blocked>';;
         *) ${PROMISE};;
       esac`,
      { files: RED },
    );
    for (const id of ['skipped', 'retried']) ralph(sandbox, 1, ['run', '--story', id]);
    ralph(sandbox, 0, ['skip', 'skipped']);
    ralph(sandbox, 1, ['run']);
    ralph(sandbox, 0, ['retry', 'retried', 'Use yen.']);
    return sandbox;
  },
  cancelled: () => interrupt(project(['a', 'b'], `${HALF}; ${HANG}`), 'SIGTERM'),
  'killed-in-turn': () =>
    killed(
      project(['a', 'b'], `${HALF}; git add a.txt; git commit -qm Half a.txt; ${TICK_ALL}; ${HANG}`),
      'turn',
    ),
  'killed-in-swap': () =>
    killed(
      project(['a', 'b'], `${HALF}; echo '// Edited.' >> test/add.test.js; ${PROMISE}`, {
        config: { verifiers: ['node --test && sh "$HOME/check.sh"'] },
      }).write({
        '../home/check.sh': `if [ -e a.txt ] && ! grep -q Edited test/add.test.js; then ${HANG}; fi`,
      }),
      'swap',
    ),
  'killed-before-commit': () => killedInHook('pre-commit'),
  'killed-after-commit': () => killedInHook('post-commit'),
  'killed-in-parking': () =>
    killed(
      withHook(
        project(
          ['a', 'b'],
          `${HALF}; git add a.txt; git commit -qm Half a.txt; echo '<blocked>No key.</blocked>'`,
        ),
        'pre-commit',
        `if [ ! -e a.txt ]; then ${HANG}; fi`,
      ),
      'park',
    ),
  'cancelled-jobs': () =>
    interrupt(project(['a', 'b'], `${HALF}; ${HANG}`), 'SIGTERM', { args: ['--jobs', '2'], count: 2 }),
  worktree() {
    const sandbox = project(
      ['a', 'b', 'c'],
      `${HALF}; case $id in a) ${PROMISE};; b) echo '<blocked>No key.</blocked>';; c) ${HANG};; esac`,
    );
    return interrupt(sandbox, 'SIGTERM', { args: ['--worktree'] });
  },
  /** The release took each outermost box for a story, under a derived id. */
  'tool-plan'() {
    const file = '.kiro/specs/dates/tasks.md';
    const boxes = '- [ ] 1. Dates\n  - [ ] 1.1 Parse\n  - [ ] 1.2 Show\n- [ ] Ask\n- [ ] 2. Sort\n';
    const sandbox = project(
      ['a'],
      `${HALF}; case $id in 2-*) ${HANG};; *) echo '<blocked>No key.</blocked>';; esac`,
      {
        files: { '.ralph/prd.json': null, [file]: boxes },
      },
    );
    return interrupt(sandbox, 'SIGTERM', { args: ['--plan', file] });
  },
  chat() {
    const sandbox = project(['a'], '', { config: { agent: undefined }, files: RED });
    const send = (event, fields) =>
      ralph(sandbox, 0, ['hook', 'cursor'], cursorEvent(sandbox, event, fields));
    send('beforeSubmitPrompt', {
      prompt: '/ralph-loop "Fix double" --completion-promise DONE --max-iterations 5',
    });
    sandbox.write({ 'a.txt': 'half\n' });
    send('afterAgentResponse', { text: 'More to do.' });
    assert.match(send('stop', { status: 'completed', loop_count: 0 }), /iteration 2 of 5/);
    return sandbox;
  },
  subagent() {
    const sandbox = project(['a', 'b'], '', { config: { agent: undefined } });
    ralph(sandbox, 0, ['next']);
    return sandbox.write({ 'a.txt': 'half\n' });
  },
};

async function main() {
  const head = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: checkout, encoding: 'utf8' });
  assert.ok(head.startsWith(RELEASE), `${checkout} is not a checkout of ${RELEASE}.`);
  for (const name of only.length > 0 ? only : Object.keys(FIXTURES)) {
    const sandbox = await FIXTURES[name]();
    const printed = ['status --json', 'logs 1'].map((line) => [line, ralph(sandbox, 0, line.split(' '))]);
    const text = freeze(sandbox, name, Object.fromEntries(printed));
    for (const own of [
      path.basename(sandbox.dir),
      path.resolve(checkout),
      process.execPath,
      `"${os.hostname()}"`,
    ])
      assert.ok(!text.includes(own), `${name} holds ${own}.`);
    console.log(name);
  }
}

void main();
