import assert from 'node:assert/strict';
import { browserCandidates } from '../../../../src/core/checks/page/find-browser';

describe('browserCandidates', () => {
  for (const [platform, env, wanted] of [
    ['win32', { 'PROGRAMFILES(X86)': 'C:\\P' }, 'C:\\P\\Microsoft\\Edge\\Application\\msedge.exe'],
    ['win32', { LocalAppData: 'C:\\L' }, 'C:\\L\\Google\\Chrome\\Application\\chrome.exe'],
    ['darwin', {}, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
    ['darwin', { HOME: '/Users/a' }, '/Users/a/Applications/Chromium.app/Contents/MacOS/Chromium'],
    ['linux', {}, 'microsoft-edge'],
  ]) {
    it(`looks for ${wanted} on ${platform}`, () =>
      assert.ok(browserCandidates(env, platform).includes(wanted)));
  }

  it('takes no other browser than the one that was named', () => {
    assert.deepEqual(browserCandidates({ CHROME_PATH: '/opt/brave' }, 'linux'), ['/opt/brave']);
  });
});
