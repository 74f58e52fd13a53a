import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkout, demo, install, run } from '../support/demo';

describe('the demo', function () {
  this.timeout(600_000);

  it('runs when installed from a git URL', () => {
    const copy = checkout({ installed: false }).commit();
    const url = `git+file://${copy.root.replaceAll('\\', '/').replace(/^(?!\/)/, '/')}`;
    // The build needs its dependencies, so npm keeps this machine's registry and cache.
    demo(install(copy, ['--install-links', url], { ...process.env, npm_config_prefer_offline: 'true' }));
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
