import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { beginSave } from '../../src/core/journal/saves';
import { carryEdit, saveGuardrail, savePlan } from '../../src/core/setup/user-edits';
import { addStories } from '../../src/core/plan/edit';
import { readPlan } from '../../src/core/plan/read';
import { quickProject, storyCommits, worktrees, writesOwnFile } from '../parallel/project';
import { agentCalls, exits, startRalph, states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { until } from '../support/until';

const PLAN = '.ralph/prd.json';
const WAIT = 'touch "$HOME/waiting"; until test -f "$HOME/go"; do sleep 0.05; done';
const waiting = (project) => until(() => project.exists('../home/waiting'));
const release = (project) => project.write({ '../home/go': '' });

/** As the editor does it. `meanwhile` comes between the write and the editor's word of it. */
async function save(project, file, text, meanwhile) {
  const end = beginSave(project.root, project.path(file));
  project.write({ [file]: text });
  await meanwhile?.();
  end();
}

describePosix('steering', () => {
  it("follows a worktree's plan until it is merged, and goes on there with what the user adds", async () => {
    const project = quickProject({ stories: ['a'], turns: writesOwnFile });
    await exits(0, project, 'run', '--worktree');
    const [worktree] = worktrees(project);
    const file = path.join(worktree, PLAN);
    assert.deepEqual(states(project, { plan: PLAN }), { a: 'done' });

    // An edit of the user's own copy is no merge.
    const own = project.read(PLAN);
    const edited = addStories(readPlan(project.path(PLAN)), [{ id: 'b', title: 'B' }]).bytes;
    project.write({ [PLAN]: edited });
    assert.match(status(project).plan.warnings[0], /lacks these stories of your copy: b$/);
    assert.equal(carryEdit(project.root, file, Buffer.from(own), edited), true);
    assert.deepEqual(states(project), { a: 'done', b: 'open' });
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"B"', '"Retitled"'));
    assert.equal(carryEdit(project.root, file, edited, Buffer.from(own)), false);

    project.write({ [PLAN]: '[{' });
    assert.equal(status(project).plan.worktree, worktree);
    project.write({ [PLAN]: own });
    savePlan(project.root, addStories(readPlan(file), [{ id: 'c', title: 'C' }]));
    saveGuardrail(project.root, 'Never use tabs');
    await exits(0, project, 'run', '--worktree', '--story', 'c');
    const { cwd, prompt } = agentCalls(project).at(-1);
    assert.deepEqual([cwd, prompt.includes('Never use tabs')], [worktree, true]);

    const good = fs.readFileSync(file);
    fs.writeFileSync(file, '[{');
    assert.equal(status(project).planFailure.place.file, file);
    fs.writeFileSync(file, good);
    project.write({ [PLAN]: [{ id: 'a', title: 'Another plan', passes: false }] });
    assert.deepEqual(states(project), { a: 'open' });
    project.write({ [PLAN]: own }).git('merge', '-q', status(project).run.branch);
    assert.equal(status(project).plan.worktree, undefined);
  });

  it('shows what is queued, names the dependants of a skip, and takes an answer that comes during the final gate', async () => {
    const asks = (question) => ({ say: `<blocked>${question}</blocked>` });
    const project = quickProject({
      stories: ['a', 'b', { id: 'c', dependsOn: ['b'] }, { id: 'd', dependsOn: ['c'] }],
      config: { verifiers: ['true', { run: WAIT, when: 'final' }] },
      turns: { a: [asks('Which colour?'), asks('Which size?'), { write: { a: '' } }], b: [asks('Why?')] },
    });
    const runner = startRalph(project, ['run']);
    await waiting(project);
    await exits(0, project, 'retry', 'a', 'Teal');
    assert.match(await exits(0, project, 'status'), /retry queued[^]*Why\?\n +ralph-loop retry b "ANSWER"/);
    release(project);
    assert.equal((await runner.done).code, 1);
    assert.equal(status(project).plan.stories[0].question, 'Which size?');

    assert.match(await exits(0, project, 'skip', 'b'), /unless you skip them too: c, d/);
    await exits(0, project, 'retry', 'a', 'Large');
    await exits(0, project, 'run', '--story', 'a');
    assert.match(agentCalls(project).at(-1).prompt, /Teal\n\nLarge/);
  });

  it('lets an approval stand until a check that was green then breaks', async () => {
    const project = quickProject({
      stories: [{ id: 'a', verify: ['test -f never', 'test ! -f broken'] }],
      config: { maxAttempts: 1 },
      turns: writesOwnFile,
    });
    await exits(1, project, 'run');
    await exits(0, project, 'approve', 'a');
    await exits(0, project, 'run');
    assert.deepEqual([status(project).plan.stories[0].evidence, agentCalls(project).length], ['approved', 1]);
    project.write({ broken: '' });
    await exits(1, project, 'run');
    assert.match(agentCalls(project)[1].prompt, /its own check now fails:\n.*test ! -f broken/);
  });

  it("leaves the user's saves to them, and the agent's changes to the agent", async () => {
    const project = quickProject({
      stories: ['a'],
      config: { protect: ['fenced*'] },
      files: { 'mine.txt': 'old\n', 'both.txt': 'old\n', 'fenced.txt': 'old\n', 'fenced-too.txt': 'old\n' },
      turns: [{ write: { 'both.txt': 'agent\n' }, sh: `${WAIT}; echo agent > fenced-too.txt` }, {}],
    });
    const runner = startRalph(project, ['run']);
    await waiting(project);
    for (const text of ['first\n', 'mine\n']) await save(project, 'mine.txt', text);
    await save(project, 'both.txt', 'agent\nmine\n');
    await save(project, 'fenced-too.txt', 'mine\n');
    await save(project, 'fenced.txt', 'mine\n', async () => {
      release(project);
      await until(() => project.read('fenced-too.txt') !== 'mine\n');
    });
    const { code, output } = await runner.done;
    assert.equal(code, 0, output);
    assert.match(output, /Put back: fenced-too\.txt\./);
    assert.deepEqual(storyCommits(project), ['a']);
    assert.equal(project.git('show', 'HEAD:both.txt'), 'agent\nmine');
    assert.equal(project.git('status', '--porcelain'), ' M fenced.txt\n M mine.txt');
  });

  it("shows an agent that outlives its runner, and tells the next run's reader what was put back", async () => {
    const project = quickProject({
      stories: ['a'],
      turns: [{ sh: 'echo >> .ralph/config.json', hang: true }, { write: { a: '' } }],
    });
    const runner = startRalph(project, ['run']);
    const { pid } = await until(() => agentCalls(project)[0]);
    await until(() => fs.existsSync(path.join(status(project).run.dir, 'agents', '1.json')));
    runner.child.kill('SIGKILL');
    await until(() => status(project).run.state === 'interrupted');
    assert.deepEqual(status(project).run.orphans, [pid]);
    assert.match(await exits(0, project, 'cancel'), /Cancelled/);
    assert.equal(status(project).run.orphans, undefined);
    assert.equal((await exits(0, project, 'run')).match(/Put back: /g).length, 1);
    assert.match(status(project).run.warnings.join(), /Put back: \.ralph\/config\.json/);
  });
});
