import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { findFiles } from '../../../src/core/checks/files';
import { afterThisTest } from '../../support/hooks';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';
import fs from 'node:fs';

describe('finding files', () => {
  it('sees what has come and gone in folders that it has listed before', async () => {
    const sandbox = new Sandbox().write({ 'a/b/old.xml': '', 'a/c/note.txt': '', 'node_modules/x.xml': '' });
    const later = Date.now() + 60_000;
    mock.method(Date, 'now', () => later);
    afterThisTest(() => mock.restoreAll());
    assert.deepEqual(findFiles(sandbox.root, /\.xml$/), ['a/b/old.xml']);

    const changedAt = (file) => fs.statSync(sandbox.path(file)).ctimeMs;
    await until(() => (sandbox.write({ '../tick': '.' }), changedAt('../tick') > changedAt('.')));
    sandbox.write({ 'a/b/old.xml': null, 'a/c/d/new.xml': '' });
    assert.deepEqual(findFiles(sandbox.root, /\.xml$/), ['a/c/d/new.xml']);
  });
});
