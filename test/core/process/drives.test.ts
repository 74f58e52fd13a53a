import assert from 'node:assert/strict';
import { keepingDrive, requireDrive } from '../../../src/core/process/drives';

/** P: is a share, in which `link` leads to `shop` and `away` to another share. C: is a disk. */
const resolve = (file) =>
  file
    .replace(/^p:\\away/i, '\\\\nas\\other')
    .replace(/^p:\\/i, '\\\\nas\\開発\\')
    .replace('link', 'shop');

describe('a path on Windows', () => {
  for (const [given, expected] of [
    ['p:\\link\\my app', 'P:\\shop\\my app'],
    ['P:\\..hidden', 'P:\\..hidden'],
    ['P:\\', 'P:\\'],
    ['P:\\away\\app', '\\\\nas\\other\\app'],
    ['C:\\link', 'C:\\shop'],
    ['\\\\nas\\開発\\link', '\\\\nas\\開発\\shop'],
  ]) {
    it(`${given} is really ${expected}`, () => assert.equal(keepingDrive(given, resolve), expected));
  }

  it('is refused as a root if it has no drive', () => {
    assert.throws(() => requireDrive('\\\\wsl$\\Ubuntu\\app'), { remedy: /drive letter/ });
    assert.doesNotThrow(() => ['P:\\app', '/home/app'].forEach(requireDrive));
  });
});
