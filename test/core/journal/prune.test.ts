import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { latestPointer, runsFolder } from '../../../src/core/journal/locate';
import { pruneRuns } from '../../../src/core/journal/prune';
import { replaceFile } from '../../../src/core/process/files';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from '../git/project';

describe('pruning', () => {
  it('takes runs that are both old and far back, but never a current one or parked work', async () => {
    const sandbox = new Sandbox().commit();
    const project = projectOf(sandbox);
    const [old, current, recent] = ['20200101-000000', '20200101-000000-2', '20200102-000000'];
    const latest = Array.from({ length: 20 }, (_, index) => `20200103-0000${10 + index}`);
    for (const run of [old, current, recent, ...latest]) {
      const dir = path.join(runsFolder(project), run);
      const touched = new Date(Date.now() - (run === recent ? 29 : 31) * 86_400_000);
      fs.mkdirSync(dir, { recursive: true });
      fs.utimesSync(dir, touched, touched);
    }
    for (const name of [old, current, recent, 'parked'])
      sandbox.git('update-ref', `refs/ralph/${name}/1`, 'HEAD');
    replaceFile(latestPointer(project.store), current);

    await pruneRuns(project);
    assert.deepEqual(fs.readdirSync(runsFolder(project)).sort(), [current, recent, ...latest]);
    const left = sandbox.git('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/ralph').split('\n');
    assert.deepEqual(left, [`${current}/1`, `${recent}/1`, 'parked/1']);
  });
});
