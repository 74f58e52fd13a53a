import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isAlive } from '../../src/core/process/identity';
import { system } from '../../src/core/process/systems/current';
import { ralph, startRalph } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';

export const SECRET = 'TOKEN=never-in-git\n';
/** What an agent does to finish its story. */
export const WORK = 'echo done > "$RALPH_STORY_ID.txt"';

/** A file beside the project, which no git command in it can reach. */
export const outside = (sandbox, name) => path.join(sandbox.dir, name);

export function setAgent(sandbox, script) {
  fs.writeFileSync(outside(sandbox, 'agent.sh'), `${script}\necho '<promise>COMPLETE</promise>'\n`);
}

export function setHook(sandbox, name, script) {
  fs.mkdirSync(sandbox.path('.git/hooks'), { recursive: true });
  fs.writeFileSync(sandbox.path(`.git/hooks/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/**
 * A project whose agent and verifier are shell scripts, which cost next to nothing. The verifier is red while a
 * file named `broken` exists. `at` is the folder of the project within its repository.
 */
export function shellProject({
  stories = ['a'],
  agent = WORK,
  config,
  files,
  name,
  at = '',
  commit = true,
} = {}) {
  const sandbox = new Sandbox(name);
  setAgent(sandbox, agent);
  const plan = stories.map((story, index) => ({
    title: 'A story',
    passes: false,
    priority: index + 1,
    ...(typeof story === 'string' ? { id: story } : story),
  }));
  sandbox.write({
    [`${at}.ralph/prd.json`]: plan,
    [`${at}.ralph/config.json`]: {
      agent: { command: ['sh', outside(sandbox, 'agent.sh')] },
      verifiers: ['sh test/check.sh'],
      maxAttempts: 1,
      ...config,
    },
    [`${at}test/check.sh`]: 'test ! -e broken\n',
    '.gitignore': '.env\n',
    ...Object.fromEntries(['code', 'dirty', 'partly', 'deleted'].map((file) => [`${file}.txt`, 'old\n'])),
    ...files,
  });
  if (commit) sandbox.commit();
  else sandbox.git('init', '-q');
  return sandbox;
}

/** Leaves every kind of uncommitted work in the project, and returns a check that it is all still there. */
export function addUserWork(sandbox) {
  sandbox.write({ 'staged.txt': 'staged\n', 'partly.txt': 'staged half\n' });
  sandbox.git('add', 'staged.txt', 'partly.txt');
  const files = {
    'staged.txt': 'staged\n',
    'partly.txt': 'staged half\nunstaged half\n',
    'dirty.txt': 'mine\r\nmixed\n',
    'メモ/my notes.txt': '日本語',
    '.env': SECRET,
  };
  sandbox.write({ ...files, 'deleted.txt': null });
  const watched = ['staged.txt', 'partly.txt', 'dirty.txt', 'deleted.txt', 'メモ'];
  const state = () => [
    sandbox.git('status', '--porcelain', '-uall', '--', ...watched),
    sandbox.git('ls-files', '--stage', '--', ...watched, '.env'),
  ];
  const before = state();
  return () => {
    for (const [file, content] of Object.entries(files)) assert.equal(sandbox.read(file), content, file);
    assert.deepEqual(state(), before);
  };
}

export function assertSecretNotStored(sandbox) {
  assert.throws(() => sandbox.git('cat-file', '-e', sandbox.git('hash-object', '.env')));
}

/** Runs the story loop, expects its exit code, and gives its output. */
export async function run(sandbox, code = 0, args = [], options = {}) {
  const result = await ralph(sandbox, ['run', ...args], options);
  assert.equal(result.code, code, result.output);
  return result.output;
}

const lines = (text) => text.split(/[\n\0]/).filter(Boolean);

/** The ids of the stories that the branch's commits close, oldest first. */
export const closed = (sandbox) =>
  lines(sandbox.git('log', '--reverse', '--format=%(trailers:key=Ralph-Story,valueonly)'));

/** The files that differ between two commits, the loop's own aside. */
export const changed = (sandbox, from = 'main', to = 'HEAD') =>
  lines(sandbox.git('diff', '--name-only', '--no-renames', '-z', from, to)).filter(
    (file) => !file.includes('.ralph/'),
  );

export const refs = (sandbox, pattern) => lines(sandbox.git('for-each-ref', '--format=%(refname)', pattern));

/** The project's plan with every story ticked, as an agent might leave it. */
export const TICK_ALL = `plan=$(sed s/false/true/ .ralph/prd.json); echo "$plan" > .ralph/prd.json`;

/** For an agent, a verifier or a hook: the first time, it stays, with a child that ignores SIGTERM. */
export const HANG = `if [ ! -e "$HOME/hung" ]; then (trap '' TERM; exec sleep 300) & echo $$ $! > "$HOME/pids"; mv "$HOME/pids" "$HOME/hung"; wait; fi`;

export const runUntilHung = (sandbox) => untilHung(sandbox, startRalph(sandbox, ['run']));

/** Waits until the run has reached `HANG`. */
export async function untilHung(sandbox, runner) {
  const file = path.join(sandbox.home, 'hung');
  await until(() => fs.existsSync(file) || (runner.child.exitCode !== null && assert.fail(runner.output())));
  const pids = fs.readFileSync(file, 'utf8').trim().split(' ').map(Number);
  const hung = pids.map((pid) => ({ pid, host: os.hostname(), started: system.stamp(pid) ?? undefined }));
  const alive = () => hung.filter(isAlive).map(({ pid }) => pid);
  afterThisTest(() => alive().forEach((pid) => process.kill(pid, 'SIGKILL')));
  const stop = (signal) => runner.child.kill(signal) && runner.done;
  return { ...runner, alive, stop };
}

/** Lets the agent, verifier or hook that is at `HANG` go on. */
export const release = (runner) => process.kill(runner.alive().at(-1), 'SIGKILL');
