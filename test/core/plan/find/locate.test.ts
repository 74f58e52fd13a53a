import assert from 'node:assert/strict';
import { findRoot, locatePlan, PLAN_GLOBS, progressFile } from '../../../../src/core/plan/find/locate';
import { Sandbox } from '../../../support/sandbox';

describe('locating', () => {
  for (const place of PLAN_GLOBS.map((glob) => glob.replace('*', 'auth'))) {
    it(`finds ${place}, and its root from beside it`, () => {
      const sandbox = new Sandbox().write({ [`app/${place}`]: '- [ ] A' });
      assert.equal(locatePlan(sandbox.path('app')), sandbox.path(`app/${place}`));
      assert.equal(findRoot(sandbox.path(`app/${place}/..`), sandbox.root), sandbox.path('app'));
    });
  }

  it('names several plans, unless one is its own or was chosen', () => {
    const sandbox = new Sandbox().write({ 'prd.json': [], 'PRD.md': '- [ ] A' });
    assert.throws(() => locatePlan(sandbox.root), { code: 'several-plans', message: /prd\.json, PRD\.md/ });
    assert.equal(locatePlan(sandbox.root, sandbox.path('PRD.md')), sandbox.path('PRD.md'));
    assert.equal(locatePlan(sandbox.write({ '.ralph/prd.json': [] }).root), sandbox.path('.ralph/prd.json'));
  });

  const [a, b] = ['specs/001-a/tasks.md', 'specs/002-b/tasks.md'];
  for (const [name, files, found] of [
    ['one in the first places', { [a]: '- [ ] T1 A', 'PRD.md': '- [ ] A' }, 'PRD.md'],
    [
      "Spec Kit's current feature",
      { [a]: '- [ ] A', [b]: '- [ ] B', '.specify/feature.json': { feature_directory: 'specs/001-a' } },
      a,
    ],
    [
      "Chief's older state file",
      { '.chief/prds/a/prd.md': '### US-1: A', '.chief/prds/a/prd.json': [{ title: 'A' }] },
      '.chief/prds/a/prd.json',
    ],
    [
      'the plan among documents',
      { [a]: '- [ ] A', 'docs/plans/idea.md': '- [ ] Think', '.cursor/plans/a.plan.md': '# A' },
      a,
    ],
    [
      'nothing in archives',
      { 'openspec/changes/archive/a/tasks.md': '- [ ] A', 'docs/plans/completed/a.md': '### Task 1: A' },
    ],
    ['nothing in data of the same name', { 'tasks/tasks.json': { tasks: [{ cron: 'daily' }] } }],
    [
      'a broken plan, so that its fault is shown',
      { '.taskmaster/tasks/tasks.json': '{' },
      '.taskmaster/tasks/tasks.json',
    ],
  ]) {
    it(`takes ${name}`, () => {
      const sandbox = new Sandbox().write(files);
      assert.equal(locatePlan(sandbox.root), found && sandbox.path(found));
    });
  }

  it("takes the folder that holds another tool's plans for a root, but not from inside a package", () => {
    const sandbox = new Sandbox().write({
      'app/.kiro/specs/a/tasks.md': '- [ ] 1. A',
      'app/web/package.json': {},
    });
    assert.equal(findRoot(sandbox.path('app/.kiro/specs/a'), sandbox.root), sandbox.path('app'));
    assert.equal(findRoot(sandbox.path('app/web'), sandbox.root), sandbox.path('app/web'));
  });

  it('takes a document without a checkbox for no plan', () => {
    assert.equal(locatePlan(new Sandbox().write({ 'PRD.md': '# Goals\n- Be fast' }).root), undefined);
  });

  it('never looks above the top', () => {
    const sandbox = new Sandbox().write({ 'prd.json': [], 'repo/src/a.ts': '' });
    assert.equal(findRoot(sandbox.path('repo/src'), sandbox.path('repo')), sandbox.path('repo'));
    assert.equal(findRoot(sandbox.path('repo/src')), sandbox.root);
  });

  it('takes the nearest package where nothing is set up yet', () => {
    const sandbox = new Sandbox().write({
      'package.json': {},
      'docs/a.md': '',
      'packages/money/package.json': {},
      'packages/money/src/a.js': '',
      'api/Api.sln': '',
      'api/Web/Web.csproj': '',
    });
    const rootOf = (folder) => findRoot(sandbox.path(folder), sandbox.root);
    assert.equal(rootOf('packages/money/src'), sandbox.path('packages/money'));
    assert.equal(rootOf('api/Web'), sandbox.path('api'));
    assert.equal(rootOf('docs'), sandbox.root);
    sandbox.write({ '.ralph/config.json': {} });
    assert.equal(rootOf('packages/money/src'), sandbox.root);
  });

  it('uses the progress file that exists', () => {
    const sandbox = new Sandbox();
    const find = () => progressFile(sandbox.root, sandbox.path('plans/prd.json'));
    assert.equal(find(), sandbox.path('.ralph/progress.md'));
    sandbox.write({ 'plans/progress.txt': '' });
    assert.equal(find(), sandbox.path('plans/progress.txt'));
  });
});
