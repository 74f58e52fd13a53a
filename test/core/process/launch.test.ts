import assert from 'node:assert/strict';
import { launchOf } from '../../../src/core/process/launch';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { host, run } from './processes';

describe('launchOf', () => {
  for (const [platform, env, shell, detached] of [
    ['linux', { SHELL: '/bin/fish' }, '/bin/sh', true],
    ['darwin', { SHELL: '/bin/zsh' }, '/bin/sh', true],
    ['win32', { COMSPEC: 'C:\\Windows\\cmd.exe' }, 'C:\\Windows\\cmd.exe', false],
    ['win32', {}, 'cmd.exe', false],
  ]) {
    it(`runs a shell command with ${shell} on ${platform}`, () => {
      const { program, options } = launchOf({ shell: 'a && b' }, env, platform);
      assert.deepEqual([program, options], ['a && b', { env, shell, detached, windowsHide: true }]);
    });
  }

  it('never gives a list of arguments to a shell', () => {
    const { program, args, options } = launchOf(['claude', 'a & b'], {}, 'win32');
    assert.deepEqual([program, args, options.shell], ['claude', ['a & b'], undefined]);
  });
});

describe('a shell command, with the libraries told that they are on Windows', () => {
  for (const code of [0, 1, 2]) {
    itPosix(`has started if it exits with ${code}`, async () => {
      const box = new Sandbox().write({
        'windows.cjs': "Object.defineProperty(process, 'platform', { value: 'win32' });",
      });
      const [node, ...args] = host('run', { command: { shell: `echo red; exit ${code}` } });
      const env = { ComSpec: '/bin/sh' };
      const { stdoutTail } = await run(box, [node, '--require', './windows.cjs', ...args], { env });
      const { end, exitCode, tail } = JSON.parse(stdoutTail);
      assert.deepEqual([end, exitCode, tail], ['exited', code, 'red\n']);
    });
  }
});
