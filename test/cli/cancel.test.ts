import assert from 'node:assert/strict';
import { agentCalls, quickProject, ralph, scriptAgent, startRalph, status } from '../support/cli';
import { until } from '../support/until';

const config = { verifiers: ['true'] };

describe('stopping a loop', () => {
  it('cancel waits for the end, names the iteration, and keeps the work for the next run', async () => {
    const project = quickProject({
      stories: ['a'],
      config,
      turns: [{ write: { 'half.txt': 'half' }, hang: true }],
    });
    const loop = startRalph(project, ['run']);
    const { pid } = await until(() => agentCalls(project)[0]);
    const during = status(project);
    assert.deepEqual(
      [during.run.state, during.run.outcome, during.plan.stories[0].state],
      ['running', null, 'running'],
    );
    assert.equal((await ralph(project, ['run'])).code, 3);

    const { code, stdout } = await ralph(project, ['cancel']);
    assert.deepEqual([code, stdout], [0, 'Cancelled at iteration 1 of 20. The work so far is kept.\n']);
    assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
    assert.equal((await loop.done).code, 130);
    assert.equal(status(project).run.outcome, 'cancelled');
    assert.equal((await ralph(project, ['cancel'])).stdout, 'No loop is running.\n');

    scriptAgent(project, [{}]);
    const next = await ralph(project.write({ 'mine.txt': '' }), ['run']);
    assert.equal(next.code, 0);
    assert.match(next.stdout, /Not committed yet: mine\.txt\. [^]*unfinished work: half\.txt\n/);
    assert.equal(project.git('show', 'HEAD:half.txt'), 'half');
  });

  it('a loop in a package is seen and cancelled from the top of the repository', async () => {
    const project = quickProject({ turns: [{ hang: true }] });
    const { agent } = JSON.parse(project.read('.ralph/config.json'));
    project.write({ '.ralph': null, 'api/.ralph/config.json': { agent } }).commit();
    const loop = startRalph(project, ['fix', '--verify', 'false'], { cwd: 'api' });
    await until(() => agentCalls(project)[0]);
    assert.match((await ralph(project, ['status'])).stdout, /^Running · Fix loop/);
    await ralph(project, ['cancel']);
    assert.equal((await loop.done).code, 130);
  });

  it('cancel --after-iteration lets the story in hand finish', async () => {
    const turns = [{ write: { a: '' }, sh: 'until test -f ../go; do sleep 0.05; done' }];
    const project = quickProject({ stories: ['a', 'b'], config, turns });
    const loop = startRalph(project, ['run']);
    await until(() => agentCalls(project)[0]);
    assert.match(
      (await ralph(project, ['cancel', '--after-iteration'])).stdout,
      /will stop after iteration 1 of 20/,
    );
    project.write({ '../go': '' });
    assert.equal((await loop.done).code, 130);
    assert.deepEqual(
      status(project).plan.stories.map(({ state }) => state),
      ['done', 'open'],
    );
  });

  it('a closed output does not stop it', async () => {
    const project = quickProject({ stories: ['a'], config, turns: [{ sh: 'touch "$RALPH_STORY_ID"' }] });
    const loop = startRalph(project, ['run']);
    loop.child.stdout.destroy();
    loop.child.stderr.destroy();
    assert.equal((await loop.done).code, 0);
    assert.equal(status(project).run.outcome, 'complete');
  });
});
