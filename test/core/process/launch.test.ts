import assert from 'node:assert/strict';
import { launchOf } from '../../../src/core/process/launch';

describe('launchOf', () => {
  for (const [platform, env, shell, detached] of [
    ['linux', { SHELL: '/bin/fish' }, '/bin/sh', true],
    ['darwin', { SHELL: '/bin/zsh' }, '/bin/sh', true],
    ['win32', { COMSPEC: 'C:\\Windows\\cmd.exe' }, 'C:\\Windows\\cmd.exe', false],
    ['win32', {}, 'C:\\Windows\\System32\\cmd.exe', false],
  ]) {
    it(`runs a shell command with ${shell} on ${platform}`, () => {
      const { program, options } = launchOf({ shell: 'a && b' }, env, platform);
      assert.deepEqual(options, { env, shell, detached, windowsHide: true });
      assert.match(program, platform === 'win32' ? /^"[^"]*chcp\.com" 65001 [^&]*& a && b$/ : /^a && b$/);
    });
  }

  it('leaves a batch file the code page that it was written in', () => {
    assert.equal(launchOf({ shell: 'tools\\Test.BAT all' }, {}, 'win32').program, 'tools\\Test.BAT all');
  });

  it('never gives a list of arguments to a shell', () => {
    const { program, args, options } = launchOf(['claude', 'a & b'], {}, 'win32');
    assert.deepEqual([program, args, options.shell], ['claude', ['a & b'], undefined]);
  });
});
