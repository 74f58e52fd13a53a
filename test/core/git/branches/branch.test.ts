import assert from 'node:assert/strict';
import { switchBranch } from '../../../../src/core/git/branches/branch';
import { chooseBranch } from '../../../../src/core/start/choose-branch';
import { Sandbox } from '../../../support/sandbox';
import { projectOf } from '../project';

const NEW = /^ralph\/\d{8}-\d{4}$/;

describe('the branch that a loop commits on', () => {
  const cases = [
    { on: 'main', expected: NEW },
    { on: 'master', expected: NEW },
    { on: 'feature', expected: /^feature$/ },
    { on: 'trunk', remoteHead: 'trunk', expected: NEW },
    { on: 'release/1', remoteHead: 'release/1', expected: NEW },
    { on: 'main', remoteHead: 'develop', expected: /^main$/ },
    { on: 'main', existing: 'ralph', expected: /^ralph-\d{8}-\d{4}$/ },
    { on: 'feature', branchName: 'ralph/orders', expected: /^ralph\/orders$/ },
    { on: 'main', branchName: 'ralph/orders', branch: 'current', expected: /^main$/ },
    { on: 'main', branchName: 'ralph/orders', branch: 'mine', expected: /^mine$/ },
  ];
  for (const { expected, ...given } of cases) {
    it(JSON.stringify(given), async () => {
      const { on, remoteHead, existing, branchName, branch = 'auto' } = given;
      const sandbox = new Sandbox().commit();
      sandbox.git('branch', '-M', on);
      if (existing) sandbox.git('branch', existing);
      if (remoteHead) {
        sandbox.git('update-ref', `refs/remotes/origin/${remoteHead}`, 'HEAD');
        sandbox.git('symbolic-ref', 'refs/remotes/origin/HEAD', `refs/remotes/origin/${remoteHead}`);
      }
      assert.match(await chooseBranch(projectOf(sandbox), { branch }, { branchName }), expected);
    });
  }

  it('is never a name that git would read as something else', async () => {
    const project = projectOf(new Sandbox().commit());
    for (const branchName of ['--orphan', '-', '@{-1}', 'HEAD', 'a..b', 'a b', 'a\0'])
      await assert.rejects(chooseBranch(project, { branch: 'auto' }, { branchName }), { code: 'plan' });
  });

  it("is not gone to over a file of the user's, even an ignored one", async () => {
    const sandbox = new Sandbox().write({ '.env': 'theirs' }).commit();
    sandbox.git('branch', 'old');
    sandbox.write({ '.env': null, '.gitignore': '.env\n' }).commit().write({ '.env': 'mine' });
    await assert.rejects(switchBranch(projectOf(sandbox), 'old'), { code: 'git' });
    assert.equal(sandbox.read('.env'), 'mine');
  });
});
