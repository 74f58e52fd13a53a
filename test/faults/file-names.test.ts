import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describePosix } from '../support/posix';
import { changed, outside, run, shellProject } from './project';

/** Has the runner told that the folder which git calls `name` is stored as `stored`, as macOS and Windows may tell it. */
function storedAs(sandbox, name, stored) {
  const preload = outside(sandbox, 'stored-as.cjs');
  fs.writeFileSync(
    preload,
    `const { realpathSync } = require('node:fs');
     const { native } = realpathSync;
     realpathSync.native = (file) => native(file).replace(${JSON.stringify(name)}, ${JSON.stringify(stored)});`,
  );
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
}

describePosix('a folder that the disk spells otherwise than git', () => {
  for (const [how, name, stored] of [
    ['decomposed', 'データ', 'データ'.normalize('NFD')],
    ['in another case', 'Orders', 'orders'],
  ]) {
    it(`${how}, has its files committed, and parked`, async () => {
      const sandbox = shellProject({
        stories: ['bad', 'good'],
        files: { [`${name}/old.txt`]: 'old\n' },
        agent: `echo $RALPH_STORY_ID | tee ${name}/old.txt > ${name}/$RALPH_STORY_ID.txt
                if [ $RALPH_STORY_ID = bad ]; then touch broken; fi`,
      }).link('tee');
      await run(sandbox, 1, [], storedAs(sandbox, name, stored));
      assert.deepEqual(changed(sandbox), [`${name}/good.txt`, `${name}/old.txt`]);
      assert.equal(sandbox.git('show', `HEAD:${name}/old.txt`), 'good');
      assert.deepEqual(fs.readdirSync(sandbox.path(name)), ['good.txt', 'old.txt']);
    });
  }

  it('decomposed, can hold the project and its plan', async () => {
    const sandbox = shellProject({ at: 'データ/' });
    const stored = 'データ'.normalize('NFD');
    // On macOS either spelling leads to it.
    if (!sandbox.exists(stored)) fs.symlinkSync('データ', sandbox.path(stored));
    sandbox.write({ '.git/info/exclude': `/${stored}\n` });
    await run(sandbox, 0, [], { ...storedAs(sandbox, 'データ', stored), cwd: 'データ' });
    assert.deepEqual([changed(sandbox), sandbox.git('status', '--porcelain')], [['データ/a.txt'], '']);
  });
});
