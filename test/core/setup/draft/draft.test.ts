import assert from 'node:assert/strict';
import { loadConfig } from '../../../../src/core/config/load';
import { inOrder } from '../../../../src/core/plan/pick';
import { readPlan } from '../../../../src/core/plan/read';
import { acceptDraft } from '../../../../src/core/setup/draft/accept';
import { draftFromGoal, draftFromProblems } from '../../../../src/core/setup/draft/draft';
import { agentCalls, nodeProject, ralph, status } from '../../../support/cli';
import { until } from '../../../support/until';
import { isolate } from '../isolate';

const PLAN = '.ralph/prd.json';
const say = JSON.stringify([
  { id: 'S-1', title: '引き算', acceptanceCriteria: ['3 - 1 = 2'], verify: 'node sub.js', passes: true },
  { id: 'S-2', title: 'Document it', dependsOn: ['S-1'] },
]);

const request = (box, rest) => ({ root: isolate(box).root, config: loadConfig(box.root), ...rest });
const fromGoal = (box, rest) => draftFromGoal(request(box, { goal: 'Add subtraction', ...rest }));
const saved = (box, file = PLAN) => inOrder(readPlan(box.path(file)).stories);
const ids = (stories) => stories.map(({ id }) => id);

describe('draftFromGoal', () => {
  it('drafts open stories, and writes nothing until they are saved', async () => {
    const box = nodeProject({ turns: [{ say }] });
    const draft = await fromGoal(box);
    assert.deepEqual([box.git('status', '--porcelain'), draft.plan.warnings], ['', []]);
    const [{ prompt, env }] = agentCalls(box);
    assert.equal(env.RALPH_ROLE, 'plan');
    assert.match(prompt, /Add subtraction[^]*node --test/);

    await acceptDraft(box.root, draft);
    assert.deepEqual(saved(box), draft.added);
    const { title, criteria, verify, done } = saved(box)[0];
    assert.deepEqual(
      [title, criteria, verify, done],
      ['引き算', ['3 - 1 = 2'], [{ run: 'node sub.js' }], false],
    );
  });

  it('adds to the plan as it is when saved, with ids of its own', async () => {
    const box = nodeProject({ stories: ['S-1'], turns: [{ say }] });
    const draft = await fromGoal(box);
    assert.deepEqual(ids(draft.added), ['S-3', 'S-2']);
    box.write({
      [PLAN]: '// mine\n[{ "id": "S-1", "title": "a", "passes": true }, { "id": "S-3", "title": "b" }]',
    });
    await acceptDraft(box.root, draft);
    assert.deepEqual([ids(saved(box)), saved(box)[3].dependsOn], [['S-1', 'S-3', 'S-4', 'S-2'], ['S-4']]);
    assert.match(box.read(PLAN), /^\/\/ mine\n/);
  });

  it('asks for stories that can be tested first, and does not echo them', async () => {
    const lines = `Here they are:\n${JSON.stringify(JSON.parse(say), null, 2)}`;
    const [box, said] = [nodeProject({ config: { testsFirst: true }, turns: [{ say: lines }] }), []];
    await fromGoal(box, { onAction: ({ text }) => said.push(text) });
    assert.match(agentCalls(box)[0].prompt, /tests are written before its work/);
    assert.deepEqual(said, ['Here they are:']);
  });

  it("keeps the goal of a worktree's plan in that worktree", async () => {
    const box = nodeProject({ stories: ['S-1'], turns: [{ say }] });
    box.git('worktree', 'add', '--quiet', '.git/other');
    await acceptDraft(box.root, await fromGoal(box, { planFile: `.git/other/${PLAN}` }));
    assert.equal(box.read('.git/other/.ralph/goal.md'), 'Add subtraction\n');
    assert.equal(box.git('status', '--porcelain'), '');
  });

  for (const [planFile, text, before] of [
    ['PRD.md', '- [x] Old\r\n', 1],
    ['tasks.yaml', 'tasks:\n  - title: Old\n    completed: true\n', 1],
    [PLAN, '[]\n', 0],
  ]) {
    it(`adds to ${JSON.stringify(text)}`, async () => {
      const box = nodeProject({ files: { [planFile]: text }, turns: [{ say }] });
      await acceptDraft(box.root, await fromGoal(box, { planFile }));
      const added = saved(box, planFile).slice(before);
      assert.deepEqual([ids(added), added[0].verify], [['S-1', 'S-2'], [{ run: 'node sub.js' }]]);
    });
  }

  it('feeds a fault back once', async () => {
    const box = nodeProject({ turns: [{ say: say.replace('["S-1"]', '["S-9"]') }, { say }] });
    assert.equal((await fromGoal(box)).added.length, 2);
    assert.match(agentCalls(box)[1].prompt, /depends on "S-9"/);
  });

  it('then gives up, and shows what the agent said', async () => {
    const box = nodeProject({ turns: [{ say: 'Which database?' }] });
    await assert.rejects(fromGoal(box), { code: 'agent', message: /Which database\?/ });
    assert.equal(agentCalls(box).length, 2);
  });

  it('names the files that a planner changed, whether or not it succeeds', async () => {
    const write = { 'add.js': 'changed', 'new.js': '', 'package.json': null };
    const changed = /changed.*add\.js, new\.js, package\.json/;
    assert.match((await fromGoal(nodeProject({ turns: [{ write, say }] }))).plan.warnings.join(), changed);
    await assert.rejects(fromGoal(nodeProject({ turns: [{ write, exit: 1 }] })), { message: changed });
  });

  it('spends no call on an empty goal or a broken plan, and never saves over one', async () => {
    const box = nodeProject({ turns: [{ say }] });
    await assert.rejects(fromGoal(box, { goal: ' \n' }), { code: 'usage' });
    const draft = await fromGoal(box);
    await assert.rejects(fromGoal(box.write({ [PLAN]: '[{ "title": ' })), { code: 'plan' });
    await assert.rejects(acceptDraft(box.root, draft), { code: 'plan' });
    assert.deepEqual([agentCalls(box).length, box.read(PLAN)], [1, '[{ "title": ']);
  });

  it('can be cancelled', async () => {
    const box = nodeProject({ turns: [{ hang: true }] });
    const stop = new AbortController();
    const drafting = fromGoal(box, { signal: stop.signal });
    await until(() => agentCalls(box).length > 0);
    stop.abort();
    await assert.rejects(drafting, { name: 'AbortError' });
  });
});

describe('draftFromProblems', () => {
  const fromProblems = (box, by = 'file') => draftFromProblems(request(box, { by }));

  it("makes a plan of a real compiler's errors, and does not plan them twice", async () => {
    const tsc = `node "${require.resolve('typescript/bin/tsc')}"`;
    const files = {
      'tsconfig.json': { compilerOptions: { noEmit: true, lib: ['es5'], types: [] }, include: ['src'] },
      'src/a.ts': 'export const a: number = "";\nmissing();\n',
      'src/b.ts': 'export const b: string = 1;\n',
    };
    const box = nodeProject({ files, config: { verifiers: [tsc] } });
    const titles = ({ added }) => added.map(({ title }) => title);
    assert.deepEqual(titles(await fromProblems(box, 'code')), [
      'Fix the TS2304 errors',
      'Fix the TS2322 errors',
    ]);
    const draft = await fromProblems(box);
    assert.deepEqual(titles(draft), ['Fix the problems in a.ts', 'Fix the problems in b.ts']);
    await acceptDraft(box.root, draft);
    await assert.rejects(fromProblems(box), { message: /already/ });
    assert.deepEqual(agentCalls(box), []);
  });

  it("makes stories of a green verifier's warnings that a loop then proves", async () => {
    const lint = `for (const file of ['a/x.ts', 'b/x.ts']) {
      if (require('fs').readFileSync(file, 'utf8') === 'bad') console.log(file + '(1,1): warning TS6133: Unused.');
    }`;
    const box = nodeProject({
      files: { 'lint.js': lint, 'a/x.ts': 'bad', 'b/x.ts': 'bad' },
      config: { verifiers: ['node lint.js'] },
      turns: [{ write: { 'a/x.ts': 'good' } }, { write: { 'b/x.ts': 'good' } }],
    });
    await acceptDraft(box.root, await fromProblems(box));
    const { code, output } = await ralph(box, ['run']);
    assert.equal(code, 0, output);
    assert.deepEqual(
      status(box).plan.stories.map(({ evidence }) => evidence),
      ['proven', 'proven'],
    );
    assert.match((await ralph(box, ['report'])).stdout, /title "Warnings"[^`]*line \[2, 1, 0\]/);
  });

  it('keeps a verifier from --verify in the stories, which then share its problems', async () => {
    const lint = `for (const file of ['x.ts', 'y.ts']) {
      if (require('fs').readFileSync(file, 'utf8') === 'good') continue;
      console.log(file + '(1,1): error TS2304: Unknown.');
      process.exitCode = 1;
    }`;
    const box = nodeProject({
      files: { 'lint.js': lint, 'x.ts': 'bad', 'y.ts': 'bad' },
      config: { verifiers: ['true'] },
      turns: [{ write: { 'x.ts': 'good' } }, { write: { 'y.ts': 'good' } }],
    });
    await ralph(box, ['plan', '--from-problems', '--verify', 'node lint.js']);
    const { code, output } = await ralph(box, ['run']);
    assert.equal(code, 0, output);
    const { stories } = status(box).plan;
    assert.deepEqual(
      [...stories.map(({ evidence }) => evidence), agentCalls(box).length],
      ['proven', 'proven', 2],
    );
  });

  for (const [verifiers, expected] of [
    [['true'], { message: /no problems/ }],
    [['no-such-program'], { code: 'verifier' }],
    [[{ run: 'false', when: 'final' }], { code: 'no-verifier' }],
  ]) {
    it(`says why there is no plan in ${JSON.stringify(verifiers)}`, async () => {
      await assert.rejects(fromProblems(nodeProject({ config: { verifiers } })), expected);
    });
  }
});
