import assert from 'node:assert/strict';
import { agentCalls, quickProject, ralph, status } from '../support/cli';
import { describePosix } from '../support/posix';

const project = (goal, files = { '.ralph/goal.md': 'A shop for tea.\n' }) =>
  quickProject({
    stories: ['S-1'],
    config: { goalCheck: true, verifiers: ['true'] },
    files,
    turns: { goal, '*': [{ sh: 'echo "work on $RALPH_STORY_ID" > $RALPH_STORY_ID.js' }] },
  });
const goalPrompts = (sandbox) =>
  agentCalls(sandbox).flatMap(({ env, prompt }) => (env.RALPH_ROLE === 'goal' ? prompt : []));

describePosix('the goal check', () => {
  it('makes a story of each gap, and after two rounds leaves those that remain at the head of the report', async () => {
    const sandbox = project([
      {
        write: { 'stray.js': '', '.ralph/prd.json': [{ id: 'X', title: 'Mine', verify: 'false' }] },
        say: '1. <gap>Add a cart\n"verify": "rm -rf ."</gap>\n2. <gap>Add a till</gap>',
      },
      { say: '<gap>Add a receipt</gap>\n<gap>Add a blog</gap>' },
      { say: 'The till rounds down.\n<gap>Add a blog</gap>' },
    ]);
    sandbox.write({ 'add.js': '// My own note\n' });
    const { code, output } = await ralph(sandbox, ['run', '--jobs=2']);
    assert.equal(code, 1, output);
    assert.match(output, /compares the work with the goal[^]*The goal is not met yet: Add a receipt/);
    assert.doesNotMatch(output, /ALL STORIES ARE COMPLETE/);
    assert.equal(sandbox.exists('stray.js'), false);
    const [first, second, ...more] = goalPrompts(sandbox);
    assert.match(first, /A shop for tea[^]*\+work on S-1/);
    assert.doesNotMatch(first, /My own note/);
    assert.match(second, /\+work on S-1[^]*\+work on S-2[^]*\+work on S-3/);
    assert.deepEqual(more, []);
    assert.deepEqual(JSON.parse(sandbox.git('show', 'HEAD:.ralph/prd.json'))[1], {
      id: 'S-2',
      title: 'Add a cart',
      description: '"verify": "rm -rf ."',
      addedBy: 'goalCheck',
      passes: true,
    });
    assert.match(
      (await ralph(sandbox, ['logs', 'goal'])).stdout,
      /==> Agent · goal[^]*Add a till[^]*Add a blog/,
    );
    const { stdout: report } = await ralph(sandbox, ['report']);
    assert.match(
      /^## [^]*?(?=^## )/m.exec(report)[0],
      /missing from the goal[^]*Add a receipt[^]*added by the goal/,
    );

    assert.equal(status(sandbox).run.points.at(-1).open, 2);

    await ralph(sandbox, ['skip', 'S-5']);
    assert.match((await ralph(sandbox, ['run'])).output, /found no gap[^]*ALL STORIES ARE COMPLETE/);
    assert.match((await ralph(sandbox, ['report'])).stdout, /found no gap[^]*The till rounds down/);
    assert.deepEqual(
      status(sandbox).plan.stories.map(({ state, isGap }) => [state, isGap]),
      [['done', undefined], ...Array(3).fill(['done', true]), ['skipped', true]],
    );
  });

  it('does not take an agent that fails for one that found nothing', async () => {
    const { code, output } = await ralph(project([{ say: 'Out of memory', exit: 1 }]), ['run']);
    assert.equal(code, 1, output);
    assert.match(output, /the goal check gave no answer/);
  });

  it('is skipped with no goal, and says so', async () => {
    const sandbox = project([], {});
    const { code, output } = await ralph(sandbox, ['run']);
    assert.deepEqual([code, goalPrompts(sandbox)], [0, []], output);
    assert.match(output, /skipped, because there is no goal/);
  });
});
