import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { builtCli, ralph } from '../support/cli';
import { describePosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';
import { needs } from '../support/toolchains';
import { CursorChat } from './chat';

const init = (sandbox, ...args) => ralph(sandbox, ['init', '--chat', ...args]);
const frontMatter = (text) => parse(text.split('---\n')[1]);

describe('init --chat', () => {
  for (const [host, hookFile] of [
    ['cursor', '.cursor/hooks.json'],
    ['claude', '.claude/settings.json'],
  ]) {
    it(`installs for ${host}, twice as once, and removes it all again`, async () => {
      const sandbox = new Sandbox()
        .write({ '.ralph/config.json': { allow: ['src/**'], protect: ['db/**'] } })
        .commit();
      assert.equal((await init(sandbox, host)).code, 0);
      const files = sandbox.commit().git('ls-files', `.${host}`).split('\n');
      const names = files.map((file) => file.split('/').slice(1).join('/'));
      for (const name of ['ralph-loop', 'cancel-ralph', 'ralph-cancel', 'ralph-loop-help']) {
        assert.ok(names.includes(`commands/${name}.md`), name);
      }
      for (const file of files) assert.ok(!sandbox.read(file).includes(sandbox.dir), file);
      for (const file of files.filter((each) => /\.mdc?$/.test(each)))
        assert.ok(frontMatter(sandbox.read(file)).description, file);
      const slashNames = names.flatMap(
        (name) => /^(?:commands|agents|skills)\/([^/.]+)/.exec(name)?.[1] ?? [],
      );
      if (host === 'cursor') assert.deepEqual(slashNames, [...new Set(slashNames)]);
      assert.match(
        sandbox.read(files.find((file) => file.includes('rules/'))),
        /`db\/\*\*`[^]*only `src\/\*\*`/,
      );
      assert.match(
        sandbox.read(`.${host}/commands/ralph-loop-help.md`),
        /Runner[^]*Subagent[^]*Hook[^]*eight/,
      );
      const { readonly, tools } = frontMatter(sandbox.read(`.${host}/agents/ralph-verifier.md`));
      assert.ok(readonly === true || tools === 'Read, Grep, Glob');
      assert.ok(JSON.parse(sandbox.read(hookFile)).hooks);

      assert.match((await init(sandbox, host)).stdout, /Nothing had to change/);
      await init(sandbox, host, '--remove');
      assert.equal(sandbox.exists(`.${host}`), false);
    });
  }

  it("keeps the user's files, and the bytes of their hook file", async () => {
    const hooks =
      '\ufeff{\r\n\t// Mine\r\n\t"version": 1,\r\n\t"hooks": {\r\n\t\t"afterFileEdit": []\r\n\t}\r\n}\r\n';
    const sandbox = new Sandbox()
      .write({ '.cursor/hooks.json': hooks, '.cursor/agents/ralph-loop.md': 'Mine' })
      .commit();
    assert.match((await init(sandbox, 'cursor')).stdout, /Kept as it is +.cursor\/agents\/ralph-loop.md/);
    assert.doesNotMatch(sandbox.read('.cursor/hooks.json'), /[^\r]\n/);
    await init(sandbox, 'cursor', '--remove');
    assert.equal(sandbox.git('status', '--short'), '');
  });

  it('keeps the subagent under its first name where a project has it', async () => {
    const sandbox = new Sandbox().commit();
    await init(sandbox, 'cursor');
    const current = sandbox.read('.cursor/agents/ralph-story.md');
    sandbox.write({ '.cursor/agents/ralph-loop.md': current });
    await init(sandbox, 'cursor');
    const former = sandbox.read('.cursor/agents/ralph-loop.md');
    assert.equal(frontMatter(former).name, 'ralph-loop');
    assert.match(former, /commands\/ralph-loop\.md[^]*ralph-loop next/);
    await init(sandbox, 'cursor', '--remove');
    assert.equal(sandbox.exists('.cursor'), false);
  });

  it('writes nothing if the hook file is broken', async () => {
    const sandbox = new Sandbox().write({ '.claude/settings.json': '{\n  "hooks": }' }).commit();
    const { code, stderr } = await init(sandbox, 'claude');
    assert.equal(code, 2);
    assert.match(stderr, /settings.json:2/);
    assert.equal(sandbox.git('status', '--short'), '');
  });
});

describePosix('the installed hook', () => {
  /** Runs the command in the hook file, as Cursor does. */
  function stop(sandbox, env) {
    const [{ command }] = JSON.parse(sandbox.read('.cursor/hooks.json')).hooks.stop;
    const input = JSON.stringify(new CursorChat(sandbox).stopEvent());
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], {
      cwd: sandbox.root,
      env,
      input,
    });
    return [status, `${stdout}`, `${stderr}`];
  }
  const IDLE = [0, '', 'ralph-loop: No loop is active.\n'];

  describe('of Claude Code', () => {
    const pwsh = needs('pwsh');
    const RELEASED = '"$CLAUDE_PROJECT_DIR/.claude/hooks/ralph-loop" hook claude';

    it('runs in sh, bash and PowerShell from any folder, as its first form still does in sh', async () => {
      const hooks = { Stop: [{ hooks: [{ type: 'command', command: RELEASED, timeout: 7 }] }] };
      const sandbox = pwsh.addTo(
        new Sandbox('my $project 注文').write({ '.claude/settings.json': { hooks } }).commit(),
      );
      await init(sandbox, 'claude');
      const [{ command, timeout }] = JSON.parse(sandbox.read('.claude/settings.json')).hooks.Stop[0].hooks;
      assert.equal(timeout, 7);
      const env = { ...sandbox.env, CLAUDE_PROJECT_DIR: sandbox.root };
      const input = JSON.stringify({ hook_event_name: 'Stop', session_id: 'a' });
      for (const [shell, line] of [
        ['sh', command],
        ['bash', command],
        ['pwsh', command],
        ['sh', RELEASED],
      ]) {
        const { status, stdout, stderr } = spawnSync(shell, ['-c', line], { cwd: sandbox.home, env, input });
        assert.deepEqual([status, `${stdout}`, `${stderr}`], IDLE, shell);
      }
    });
  });

  it('needs no program on the PATH, and outlives the copy that installed it', () => {
    const sandbox = new Sandbox('my $project').commit();
    const extension = path.join(sandbox.dir, 'extension-0.1.0');
    fs.cpSync(path.dirname(builtCli()), extension, { recursive: true });
    const env = { HOME: path.join(sandbox.dir, "山田's home"), PATH: '/nowhere' };
    spawnSync(process.execPath, [path.join(extension, 'cli.js'), 'init', '--chat', 'cursor'], {
      cwd: sandbox.root,
      env,
    });
    fs.rmSync(extension, { recursive: true });
    assert.deepEqual(stop(sandbox, env), IDLE);
  });

  it("turns to the Node on the PATH when the editor's is gone, and without one does nothing", async () => {
    const sandbox = new Sandbox().commit();
    await init(sandbox, 'cursor');
    sandbox.write({ '../home/.ralph-loop/node': '/gone/cursor\n' });
    assert.deepEqual(stop(sandbox, sandbox.env), IDLE);
    assert.deepEqual(stop(sandbox, { ...sandbox.env, PATH: '/nowhere' }), [0, '', '']);
  });

  it("does nothing on a teammate's machine", async () => {
    const sandbox = new Sandbox().commit();
    await init(sandbox, 'cursor');
    const teammate = new Sandbox();
    teammate.git('clone', '-q', sandbox.commit().root, '.');
    assert.deepEqual(stop(teammate, teammate.env), [0, '', '']);
  });
});
