import assert from 'node:assert/strict';
import fs from 'node:fs';
import { assertDemo, checkout, demo, install, run } from '../support/demo';

describe('the demo', function () {
  this.timeout(600_000);
  let copy;
  before(() => (copy = checkout({ installed: true })));

  it('is what npm start builds and shows where there is no editor', () => {
    assertDemo(run('npm', ['start'], { cwd: copy.root, env: copy.env }));
    assert.equal(fs.readdirSync(copy.path('.cache/demo')).length, 1);
  });

  it('catches the false claim and completes, from a tarball of that build', () => {
    const [{ filename, files }] = JSON.parse(
      run('npm', ['pack', '--json', '--ignore-scripts'], { cwd: copy.root, env: copy.env }),
    );
    assert.deepEqual(
      files.filter((file) => /^(src|test|\.ci|\.cache)\//.test(file.path)),
      [],
    );
    demo(install(copy, [copy.path(filename)], copy.env));
  });
});
