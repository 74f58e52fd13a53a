import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { builtCli, REPOSITORY } from '../support/cli';
import { Sandbox } from '../support/sandbox';

function run(program, args, options) {
  const { status, stdout, stderr } = spawn.sync(program, args, { encoding: 'utf8', ...options });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function assertDemo(output) {
  assert.match(output, /a script, not a model/);
  assert.match(output, /cart-01[^]*proven[^]*All tests pass![^]*Rejected[^]*attempt 2[^]*proven[^]*claimed/);
  assert.match(output, /\nALL STORIES ARE COMPLETE\n$/);
}

/** Runs `program demo` as a newcomer would: with no git identity, and outside any repository. */
function demo(program, ...args) {
  const { root, dir, home, env } = new Sandbox();
  fs.rmSync(path.join(home, '.gitconfig'));
  assertDemo(run(program, [...args, 'demo'], { cwd: root, env: { ...env, TMPDIR: dir, TEMP: dir } }));
  assert.deepEqual(fs.readdirSync(root), []);
}

/** What a clone of this project would hold, so that building in it disturbs no other test. */
function checkout({ installed }) {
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
function install(copy, args, env) {
  const prefix = path.join(copy.dir, 'prefix');
  run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', '--no-fund', ...args], {
    cwd: copy.dir,
    env,
  });
  return path.join(prefix, process.platform === 'win32' ? '' : 'bin', 'ralph-loop');
}

describe('the demo', function () {
  this.timeout(600_000);

  it('catches the false claim and completes', () => demo(process.execPath, builtCli()));

  it('runs from a packed tarball', () => {
    const copy = checkout({ installed: true });
    const [{ filename, files }] = JSON.parse(
      run('npm', ['pack', '--json'], { cwd: copy.root, env: copy.env }),
    );
    assert.deepEqual(
      files.filter((file) => /^(src|test|\.ci)\//.test(file.path)),
      [],
    );
    demo(install(copy, [copy.path(filename)], copy.env));
  });

  it('runs when installed from a git URL', () => {
    const copy = checkout({ installed: false }).commit();
    const url = `git+file://${copy.root.replaceAll('\\', '/').replace(/^(?!\/)/, '/')}`;
    // The build needs its dependencies, so npm keeps this machine's registry and cache.
    demo(install(copy, ['--install-links', url], { ...process.env, npm_config_prefer_offline: 'true' }));
  });

  it('is what npm start shows where there is no editor', () => {
    const copy = checkout({ installed: true });
    assertDemo(run('npm', ['start'], { cwd: copy.root, env: copy.env }));
    assert.equal(fs.readdirSync(copy.path('.cache/demo')).length, 1);
  });

  if (process.platform !== 'win32') {
    it('is opened by npm start in an editor, with nothing installed', () => {
      const copy = checkout({ installed: true });
      fs.writeFileSync(path.join(copy.bin, 'code'), '#!/bin/sh\nprintf "%s\\n" "$@" > ../arguments\n', {
        mode: 0o755,
      });
      assert.match(
        run('npm', ['start'], { cwd: copy.root, env: { ...copy.env, DISPLAY: ':0' } }),
        /press F1/,
      );
      const [window, extension, folder] = copy.read('../arguments').split('\n');
      assert.deepEqual([window, extension], ['--new-window', `--extensionDevelopmentPath=${copy.root}`]);
      assert.ok(fs.existsSync(path.join(folder, '.ralph', 'prd.json')));
    });
  }
});
