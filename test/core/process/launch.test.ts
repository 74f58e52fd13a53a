import assert from 'node:assert/strict';
import { launchOf } from '../../../src/core/process/launch';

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
