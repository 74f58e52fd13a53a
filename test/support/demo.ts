import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { REPOSITORY } from './cli';
import { Sandbox } from './sandbox';

export function run(program, args, options) {
  const { status, stdout, stderr } = spawn.sync(program, args, { encoding: 'utf8', ...options });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

export function assertDemo(output) {
  assert.match(output, /a script, not a model/);
  assert.match(output, /cart-01[^]*proven[^]*All tests pass![^]*Rejected[^]*attempt 2[^]*proven[^]*claimed/);
  assert.match(output, /\nALL STORIES ARE COMPLETE\n$/);
}

/** Runs `program demo` as a newcomer would: with no git identity, and outside any repository. */
export function demo(program, ...args) {
  const { root, dir, home, env } = new Sandbox();
  fs.rmSync(path.join(home, '.gitconfig'));
  assertDemo(run(program, [...args, 'demo'], { cwd: root, env: { ...env, TMPDIR: dir, TEMP: dir } }));
  assert.deepEqual(fs.readdirSync(root), []);
}

/** What a clone of this project would hold, so that building in it disturbs no other test. */
export function checkout({ installed }) {
  const copy = new Sandbox();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: REPOSITORY,
  });
  for (const file of files.split('\0').filter((each) => each && fs.existsSync(path.join(REPOSITORY, each)))) {
    fs.cpSync(path.join(REPOSITORY, file), copy.path(file));
  }
  if (installed) fs.symlinkSync(path.join(REPOSITORY, 'node_modules'), copy.path('node_modules'), 'junction');
  return copy;
}

/** Installs into a prefix of its own, and gives the command's path. */
export function install(copy, args, env) {
  const prefix = path.join(copy.dir, 'prefix');
  run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', ...args], {
    cwd: copy.dir,
    env,
  });
  return path.join(prefix, process.platform === 'win32' ? '' : 'bin', 'ralph-loop');
}
