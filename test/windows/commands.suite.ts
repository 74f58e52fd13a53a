import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { installedAgents } from '../../src/core/agents/locate';
import { runVerifier } from '../../src/core/checks/run';
import { readClaim } from '../../src/core/prompt/claim';
import { runnerProgram } from '../../src/extension/runner/program';
import { outline } from '../core/checks/readers/read';
import { fixture, pidIn, run, runs } from '../core/process/processes';
import { callAgent, inSandbox } from '../support/agent-call';
import { ralph } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { fakeCli, installProgram, stream } from '../support/recorded-cli';
import { Sandbox } from '../support/sandbox';

describe('on Windows', () => {
  let box;
  beforeEach(() => (box = new Sandbox('注文 管理 (1)')));

  const verify = (command, options) =>
    inSandbox(box, () =>
      runVerifier({ run: command, ...options }, { root: box.root, log: path.join(box.dir, 'check.log') }),
    );

  describe('a verifier', () => {
    // 9009 is cmd.exe's own code for a missing program, and the last is an access violation.
    for (const code of [0, 1, 2, 255, 256, 9009, 0xc0000005]) {
      it(`that exits with ${code} is ${code === 0 ? 'green' : 'red'}`, async () => {
        box.write({ 'exit.js': `process.exit(${code | 0})` });
        assert.equal((await verify('node exit.js')).state, code === 0 ? 'green' : 'red');
      });
    }

    for (const code of [0, 1]) {
      it(`passes on the exit code ${code} of a batch file, and of a shim on the PATH`, async () => {
        box.write({ 'check.cmd': `@exit /b ${code}\r\n`, 'exit.js': `process.exit(${code})` });
        installProgram(box, 'linter', ['exit.js']);
        for (const command of ['check.cmd', 'linter'])
          assert.equal((await run(box, { shell: command })).exitCode, code);
      });
    }

    it('that is not there could not start', async () => {
      assert.equal((await verify('node missing.js')).state, 'missing');
    });

    it('runs in the root, with its quotes and its Japanese', async () => {
      box.write({
        'my tools/検査.js': 'console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2)]))',
      });
      const { tail } = await verify('node "my tools\\検査.js" "a & b" 合計');
      assert.deepEqual(JSON.parse(tail), [box.root, 'a & b', '合計']);
    });

    it('has its problems read from CRLF lines, with paths from the root', async () => {
      const line = `${box.path('src/注文.cs')}(3,1): error CS0103: 名前がありません [${box.path('a.csproj')}]\r\n`;
      box.write({
        'src/注文.cs': '',
        'build.js': `process.stdout.write(${JSON.stringify(line)}); process.exitCode = 1`,
      });
      const [{ file, line: at, message }] = (await verify('node build.js')).diagnostics;
      assert.deepEqual([file, at, message], ['src/注文.cs', 3, '名前がありません']);
    });

    it('names its tests as it does elsewhere', async () => {
      box.write({
        'test/a.test.js': "require('node:test')('合計', () => require('node:assert').equal(2, 5));\r\n",
      });
      assert.deepEqual(outline(await verify('node --test')), [
        'failed 合計 @ test/a.test.js:1',
        '0 passed, 1 failed, 0 skipped',
      ]);
    });

    it('finds its console set to UTF-8', async () => {
      assert.match((await verify('chcp')).tail, /65001/);
    });

    it('is ended at its time limit, or on cancel, with all that its shell started', async () => {
      const linger = (name) =>
        fixture('linger.js', name)
          .map((word) => `"${word}"`)
          .join(' ');
      assert.equal((await verify(linger('late'), { timeoutSeconds: 0.1 })).state, 'timed-out');
      const stop = new AbortController();
      const running = run(box, { shell: linger('pid') }, { signal: stop.signal });
      const pid = await pidIn(box, 'pid');
      stop.abort();
      assert.deepEqual([(await running).end, runs(pid)], ['cancelled', false]);
    });
  });

  describe('an agent behind a .cmd shim', () => {
    it('gets its arguments as text and its prompt whole, and has its claim read', async () => {
      const result = { type: 'result', result: '完了\r\n<promise>COMPLETE</promise>\r\n' };
      const calls = fakeCli(box, 'cursor', stream(result, 'exit 0'));
      const task = {
        prompt: '注文を直す\r\n"100%" & more',
        model: 'opus[effort=high,fast=false]',
        args: ['a & b', '(x|y)'],
      };
      const reply = await callAgent(box, 'cursor', task);
      const [{ prompt, args }] = calls();
      assert.deepEqual(
        [prompt, ...args.slice(5, 9)],
        [task.prompt, box.root, `--model=${task.model}`, ...task.args],
      );
      assert.equal(readClaim(reply.message, 'COMPLETE', prompt).promised, true);
    });

    it('has its failure told by its words when it exits with 1', async () => {
      fakeCli(box, 'cursor', stream('err RetriableError: Connection stalled', 'exit 1'));
      assert.equal((await callAgent(box, 'cursor')).outcome.kind, 'unavailable');
    });

    it("is found where Cursor's installer puts it, and never in the current folder", async () => {
      box.write({ 'gemini.js': '', 'claude.cmd': '' }).env.LOCALAPPDATA = box.home;
      const bin = path.join(box.home, 'cursor-agent');
      fs.mkdirSync(bin);
      installProgram({ bin }, 'cursor-agent', []);
      const before = process.cwd();
      afterThisTest(() => process.chdir(before));
      process.chdir(box.root);
      assert.deepEqual(await inSandbox(box, installedAgents), ['cursor']);
    });
  });

  it("a program is never one of the project's own files, gets its arguments as text, and need not read its input", async () => {
    box.write({ 'node.cmd': '@echo wrong\r\n' });
    const text = '* "a b" & %PATH% 日本語';
    const { tail } = await run(box, ['node', '-p', 'process.argv[1]', text], {
      input: Buffer.alloc(5 << 20),
    });
    assert.equal(tail, `${text}\n`);
  });

  it('a missing program or folder is told from a failure', async () => {
    assert.equal((await run(box, ['no-such-program'])).end, 'not-found');
    assert.equal((await run(box, ['node'], { cwd: 'no/such/folder' })).end, 'not-found');
  });

  it("a chat's hook reaches the CLI through the launcher", async () => {
    assert.equal((await ralph(box, ['init', '--chat', 'cursor'])).code, 0);
    const input = JSON.stringify({ hook_event_name: 'stop', conversation_id: 'a', status: 'completed' });
    const { exitCode, tail } = await run(box, ['.cursor/hooks/ralph-loop.cmd', 'hook', 'cursor'], { input });
    assert.deepEqual([exitCode, tail], [0, 'ralph-loop: No loop is active.\n']);
  });

  it('the editor starts the runner on the Node behind a shim on the PATH', async () => {
    box.write({ '../bin/node.cmd': '@echo v22.1.0,C:\\nodes\\22\\node.exe\r\n' });
    assert.equal(await inSandbox(box, runnerProgram), 'C:\\nodes\\22\\node.exe');
  });
});
