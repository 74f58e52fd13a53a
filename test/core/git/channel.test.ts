import assert from 'node:assert/strict';
import { resolveCommit } from '../../../src/core/git/history';
import { setRef } from '../../../src/core/git/kept';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from './project';

describe('a git command that is kept running', () => {
  it('is started again for the request that waits behind one which it died of', async () => {
    const sandbox = new Sandbox().commit();
    const [project, head] = [projectOf(sandbox), sandbox.git('rev-parse', 'HEAD')];
    await Promise.all([
      assert.rejects(setRef(project, 'refs/a..b', head), { code: 'git', message: /refs\/a\.\.b/ }),
      setRef(project, 'refs/good', head),
    ]);
    assert.equal(await resolveCommit(project, 'refs/good'), head);
  });

  itPosix('says that git is missing, and works once it is there', async () => {
    const sandbox = new Sandbox().commit();
    const project = projectOf(sandbox);
    process.env.PATH = sandbox.home;
    await assert.rejects(resolveCommit(project, 'main'), { message: 'git was not found.' });
    process.env.PATH = sandbox.env.PATH;
    assert.equal(await resolveCommit(project, 'main'), sandbox.git('rev-parse', 'HEAD'));
  });
});
