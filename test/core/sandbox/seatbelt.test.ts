import assert from 'node:assert/strict';
import { inOrder } from '../../../src/core/sandbox/rules';
import { seatbeltProfile } from '../../../src/core/sandbox/seatbelt';

// No Mac has run this profile.
describe('seatbeltProfile', () => {
  it('denies all writes, and then lets the deeper rule win', () => {
    const rules = inOrder([
      { path: '/Users/a/"shop\\/.env', access: 'read', isFolder: false },
      { path: '/Users/a/"shop\\', access: 'write', isFolder: true },
      { path: '/Users/a/.ssh', access: 'hidden', isFolder: true },
    ]);
    assert.equal(
      seatbeltProfile(rules, '/private/var/folders/x/y'),
      String.raw`(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev") (subpath "/private/tmp") (subpath "/private/var/folders/x/y"))
(allow process-exec (literal "/bin/ps") (with no-sandbox))
(deny signal)
(allow signal (target same-sandbox))
(allow file-read-data (subpath "/Users/a/\"shop\\"))
(allow file-write* (subpath "/Users/a/\"shop\\"))
(deny file-read-data (subpath "/Users/a/.ssh"))
(deny file-write* (subpath "/Users/a/.ssh"))
(allow file-read-data (literal "/Users/a/\"shop\\/.env"))
(deny file-write* (literal "/Users/a/\"shop\\/.env"))`,
    );
  });
});
