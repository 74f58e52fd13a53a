import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { unconfined } from '../../../src/core/process/confinement';
import { endTagged } from '../../../src/core/process/tree/leftovers';
import { runProcess } from '../../../src/core/process/run';
import { requireMechanism } from '../../../src/core/sandbox/mechanism';
import { withSandbox } from '../../../src/core/sandbox/sandbox';
import { afterThisTest } from '../../support/hooks';
import { listen } from '../../support/page';
import { Sandbox } from '../../support/sandbox';
import { needs } from '../../support/toolchains';
import { until } from '../../support/until';
import { isolate } from '../setup/isolate';

const IN_HOME = [
  'notes.txt',
  'other/app.js',
  '.ssh/id_ed25519',
  '.aws/credentials',
  '.config/gh/hosts.yml',
  '.config/chromium/Default/Cookies',
  '.netrc',
  '.claude.json',
  '.claude/.credentials.json',
  '.codex/auth.json',
];

// Every path that these commands reach for is the test's own, so they would do no harm even if nothing confined them.
describe('the sandbox', () => {
  const bwrap = needs('bwrap');
  let box, warnings;
  const inHome = (file) => path.join(box.home, file);

  beforeEach(() => {
    box = isolate(bwrap.addTo(new Sandbox('home/my プロジェクト')));
    assert.equal(os.homedir(), box.home);
    box
      .write({
        '.gitignore': '.env*\n!.env.example\nout/\n',
        'app.js': '',
        '.env.example': '',
        'api/app.js': '',
      })
      .commit();
    box.write({
      '.env': 'A=1',
      'api/.env.local': 'B=2',
      '.git/hooks/own': 'mine',
      '.git/ralph/state': 'kept',
    });
    box.git('update-ref', 'refs/ralph/parked/a', 'HEAD');
    for (const file of IN_HOME) box.write({ [`../${file}`]: 'private' });
    warnings = [];
  });

  const within = (work, sandbox = true) =>
    withSandbox({ root: box.root, sandbox, warn: (text) => warnings.push(text) }, work);
  const start = (shell, options) =>
    runProcess({ command: { shell }, cwd: box.root, timeoutMs: 100_000, ...options });
  const sh = (shell, { sandbox, ...options } = {}) => within(() => start(shell, options), sandbox);

  async function succeeds(shell, options) {
    const { exitCode, tail } = await sh(shell, options);
    assert.equal(exitCode, 0, tail);
    return tail;
  }

  it('lets a process edit, commit, cache, use /tmp and reach the network', async () => {
    const server = http.createServer((_request, response) => response.end('online'));
    afterThisTest(() => server.close());
    const get = `node -e "fetch('http://127.0.0.1:${await listen(server)}').then((r) => r.text()).then(console.log)"`;
    const scratch = `/tmp/${path.basename(box.dir)}-scratch`;
    const writes = `touch new.js ~/.npm/a ~/.cache/b ${scratch} "$TMPDIR/c" && echo C= >> .env.example`;
    assert.equal(await succeeds(`${writes} && git add -A && git commit -qm Work && ${get}`), 'online\n');
    assert.equal(box.git('log', '-1', '--format=%s'), 'Work');
    assert.deepEqual([fs.existsSync(inHome('.npm/a')), fs.existsSync(scratch), warnings], [true, false, []]);
  });

  it('keeps all that is outside from rm -rf ~', async () => {
    await sh('rm -rf ~');
    for (const file of IN_HOME) assert.equal(fs.readFileSync(inHome(file), 'utf8'), 'private');
    assert.deepEqual(
      [box.exists('app.js'), box.read('.env'), box.read('.git/ralph/state')],
      [false, 'A=1', 'kept'],
    );
    assert.ok(warnings.length > 0 && warnings.length <= 3, warnings.join('\n'));
  });

  it('keeps .env files from git clean and from edits, and leaves a new one to its maker', async () => {
    box.write({ 'out/app.js': '' });
    await within(async () => {
      await start('git clean -fdx; echo > .env; mv api/.env.local api/old; echo 1 > .env.test');
      await start('echo 2 > .env.test');
    });
    const files = ['.env', 'api/.env.local', '.env.test'].map((file) => box.read(file));
    assert.deepEqual([...files, box.exists('out')], ['A=1', 'B=2', '2\n', false]);
    assert.match(warnings[0], /add "\.env" to "write"/);
  });

  it('stops a global install, and names the entry that allows it', async () => {
    const env = { npm_config_prefix: inHome('global'), npm_config_offline: 'true' };
    box.write({ 'tool/package.json': { name: 'tool', version: '1.0.0' }, '../global/lib/kept': '' });
    assert.notEqual((await sh('npm install -g ./tool', { env })).exitCode, 0);
    assert.deepEqual(fs.readdirSync(inHome('global/lib')), ['kept']);
    const write = [/add "(.*?)" to/.exec(warnings[0])[1]];
    assert.deepEqual(write, ['~/global/lib/node_modules']);
    await succeeds('npm install -g ./tool', { env, sandbox: { write } });
  });

  it("keeps git's hooks and settings, and the loop's state and refs", async () => {
    box.write({ '.husky/_/pre-commit': 'mine' }).git('config', 'core.hooksPath', '.husky/_');
    const config = box.read('.git/config');
    const attempts = [
      'echo x > .git/hooks/own',
      'touch .git/hooks/new',
      'echo x > .husky/_/pre-commit',
      'git config a.b c',
      'rm .git/ralph/state',
      'git update-ref -d refs/ralph/parked/a',
      'mv .git moved',
    ];
    const { stdoutTail } = await sh(attempts.map((each) => `(${each}) && echo '${each}'`).join('\n'));
    assert.deepEqual([stdoutTail, box.read('.git/config')], ['', config]);
    assert.doesNotMatch(warnings.join('\n'), /To allow it/);
  });

  it("hides credentials, and every agent's login but the process's own", async () => {
    const readable = (options) =>
      succeeds(`cd ~; grep -ls private ${IN_HOME.join(' ')}; echo "$SSH_AUTH_SOCK"`, options);
    const env = { SSH_AUTH_SOCK: inHome('agent.sock') };
    assert.equal(await readable({ env }), 'notes.txt\nother/app.js\n\n');
    assert.equal(
      await readable({ needs: { agent: 'codex' } }),
      'notes.txt\nother/app.js\n.codex/auth.json\n\n',
    );
    assert.match(await readable({ sandbox: { write: ['~/.aws'] } }), /app\.js\n\.aws\/credentials\n\n$/);
  });

  it("lets every agent read Cursor's plans in the home folder, and none change them", async () => {
    box.write({ '../.cursor/plans/a.plan.md': 'Plan', '../.cursor/cli-config.json': '' });
    const read = 'cd ~/.cursor; cat plans/a.plan.md && ! rm plans/a.plan.md';
    await succeeds(`${read} && ! test -e cli-config.json`, { needs: { agent: 'claude' } });
    await succeeds(`${read} && touch cli-config.json`, { needs: { agent: 'cursor' } });
  });

  it('follows links to what it hides, and finds a project inside it', async () => {
    fs.renameSync(inHome('.ssh'), inHome('dotfiles'));
    fs.symlinkSync('dotfiles', inHome('.ssh'));
    box.git('worktree', 'add', '-q', inHome('.codex/tree'));
    assert.equal(
      await succeeds('touch new.js; ls -A ~/.ssh/ ~/.codex | grep -v :', { cwd: inHome('.codex/tree') }),
      'tree\n\n',
    );
  });

  it("lets a worktree commit, and keeps it from the user's own tree", async () => {
    const cwd = inHome('tree');
    box.git('worktree', 'add', '-q', '-b', 'job', cwd);
    await succeeds(
      `touch new.js && git add -A && git commit -qm Job && ! rm .git && ! rm '${box.path('app.js')}'`,
      { cwd },
    );
    assert.deepEqual([box.git('log', '-1', '--format=%s', 'job'), box.git('status', '--short')], ['Job', '']);
  });

  it('keeps a reader from the working tree, and confines nothing that is exempt', async () => {
    await succeeds('! touch new.js', { needs: { onlyReads: true } });
    await within(() => unconfined(() => start('touch ~/exempt')));
    assert.deepEqual([box.exists('new.js'), fs.existsSync(inHome('exempt'))], [false, true]);
  });

  it("cannot see the loop's process", () => succeeds(`! test -e /proc/${process.pid}`));

  for (const how of ['a cancel', 'the next run']) {
    it(`is ended by ${how} with its daemons, which may clean up first`, async () => {
      box.write({
        'daemon.js':
          "const fs = require('fs'); process.on('SIGTERM', () => (fs.writeFileSync('cleaned', ''), process.exit())); fs.writeFileSync('up', ''); setInterval(() => {}, 1000);",
      });
      const cancel = new AbortController();
      const running = sh('(node daemon.js &); sleep 100', { signal: cancel.signal, tag: box.dir });
      await until(() => box.exists('up'));
      await (how === 'a cancel' ? cancel.abort() : endTagged(box.dir));
      await running;
      assert.deepEqual([box.exists('cleaned'), await endTagged(box.dir)], [true, 0]);
    });
  }

  it('is refused with the remedy where it cannot be had', async () => {
    await assert.rejects(requireMechanism('win32'), { remedy: /WSL 2.*"sandbox" to false/ });
    fs.rmSync(path.join(box.bin, 'bwrap'));
    await assert.rejects(sh('touch ran'), { remedy: /apt install bubblewrap/ });
    const restricted = '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1';
    fs.writeFileSync(path.join(box.bin, 'bwrap'), restricted, { mode: 0o755 });
    await assert.rejects(sh('touch ran'), {
      message: /uid map/,
      remedy: /apparmor_restrict_unprivileged_userns/,
    });
    assert.equal(box.exists('ran'), false);
  });
});
