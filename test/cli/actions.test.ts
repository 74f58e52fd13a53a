import assert from 'node:assert/strict';
import { agentCalls, exits, quickProject, ralph, scriptAgent, startRalph, status } from '../support/cli';
import { until } from '../support/until';

const config = { verifiers: ['test ! -f broken'] };
const first = (project) => status(project).plan.stories[0];
const passes = (project) => JSON.parse(project.git('show', 'HEAD:.ralph/prd.json'))[0].passes;

async function parked(write = { 'work.txt': 'half' }) {
  const project = quickProject({
    stories: ['a'],
    config,
    turns: [{ write, say: '<blocked>No key.</blocked>' }],
  });
  assert.equal((await ralph(project, ['run'])).code, 1);
  return project;
}

describe("the user's part", () => {
  it('approve applies parked work, flips the flag and commits', async () => {
    const project = await parked();
    assert.match(await exits(0, project, 'approve', 'a'), /Story a is done, in commit/);
    assert.deepEqual([project.git('show', 'HEAD:work.txt'), passes(project)], ['half', true]);
    assert.equal(first(project).evidence, 'approved');
    assert.doesNotMatch(await exits(0, project, 'report'), /stories are left/);
    assert.equal((await ralph(project, ['report', '--plan', 'none.json'])).code, 2);
  });

  it('approve refuses work that makes the checks worse, and leaves the tree alone', async () => {
    const project = await parked({ broken: '' });
    assert.equal((await ralph(project, ['approve', 'a'])).code, 2);
    assert.deepEqual([project.exists('broken'), passes(project)], [false, false]);
    assert.equal(first(project).state, 'parked');
  });

  it('approve closes a story that the agent found done already', async () => {
    const project = quickProject({ stories: ['a'], config });
    assert.match((await ralph(project, ['run'])).output, /needs your review[^]*ralph-loop approve a/);
    await exits(0, project, 'approve', 'a');
    assert.equal(passes(project), true);
  });

  it('retry opens the story, and its note reaches the agent', async () => {
    const project = await parked();
    assert.match(await exits(0, project, 'retry', 'a', 'The key is in the vault'), /open again/);
    scriptAgent(project, [{ write: { 'work.txt': 'whole' } }]);
    await exits(0, project, 'run');
    const { prompt } = agentCalls(project)[1];
    assert.match(prompt, /- No key\.[^]*The key is in the vault/);
    assert.match(project.git('show', /git show (\S+)/.exec(prompt)[1]), /^\+half$/m);
  });

  it('skip lets the plan complete without ticking the story', async () => {
    const project = await parked();
    await exits(0, project, 'skip', 'a');
    assert.match(await exits(0, project, 'run'), /^ALL STORIES ARE COMPLETE$/m);
    assert.deepEqual(
      [first(project).state, passes(project), agentCalls(project).length],
      ['skipped', false, 1],
    );
  });

  it('undo reverts one story in a new commit, and keeps the later one', async () => {
    const project = quickProject({
      stories: ['a', 'b'],
      config,
      turns: [{ sh: 'echo x > "$RALPH_STORY_ID.txt"' }],
    });
    await exits(0, project, 'run');
    const before = project.git('rev-parse', 'HEAD');
    await exits(0, project, 'undo', 'a');
    assert.equal(project.git('rev-parse', 'HEAD^'), before);
    assert.deepEqual(
      [project.exists('a.txt'), project.exists('b.txt'), passes(project)],
      [false, true, false],
    );
    assert.equal(first(project).state, 'open');
    assert.equal((await ralph(project, ['undo', 'a'])).code, 2);
  });

  it('a running loop does an action between its iterations', async () => {
    const turns = [{ write: { a: '' }, sh: 'until test -f ../go; do sleep 0.05; done' }];
    const project = quickProject({ stories: ['a', 'b'], config, turns });
    const loop = startRalph(project, ['run']);
    await until(() => agentCalls(project)[0]);
    assert.match(await exits(0, project, 'skip', 'b'), /A loop is running/);
    project.write({ '../go': '' });
    assert.deepEqual([(await loop.done).code, agentCalls(project).length], [0, 1]);
  });
});
