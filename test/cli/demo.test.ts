import assert from 'node:assert/strict';
import fs from 'node:fs';
import { assertDemo, checkout, demo, install, run } from '../support/demo';

describe('the demo', function () {
  this.timeout(600_000);

  it('catches the false claim and completes, from a packed tarball', () => {
    const copy = checkout({ installed: true });
    const [{ filename, files }] = JSON.parse(
      run('npm', ['pack', '--json'], { cwd: copy.root, env: copy.env }),
    );
    assert.deepEqual(
      files.filter((file) => /^(src|test|\.ci)\//.test(file.path)),
      [],
    );
    demo(install(copy, [copy.path(filename)], copy.env));
  });

  it('is what npm start shows where there is no editor', () => {
    const copy = checkout({ installed: true });
    assertDemo(run('npm', ['start'], { cwd: copy.root, env: copy.env }));
    assert.equal(fs.readdirSync(copy.path('.cache/demo')).length, 1);
  });
});
