import assert from 'node:assert/strict';
import { quickProject, nodeTest, ralph, scriptAgent, status } from '../support/cli';
import { doubling, leftovers, plainProject, redProject, standing } from './chat';

async function call(sandbox, args, expected) {
  const { code, output } = await ralph(sandbox, args);
  assert.equal(code, expected, output);
  return output;
}
const states = async (sandbox) => (await status(sandbox)).plan.stories.map(({ state }) => state).join(' ');

describe('next and judge', () => {
  it('work through a plan one story a call, and only judge flips the flag and commits', async () => {
    const sandbox = redProject({ stories: [{ id: 'a', verify: 'node test/double.test.js' }, 'b'] });
    assert.match(await call(sandbox, ['next'], 0), /Story a[^]*`judge`/);
    assert.match(await call(sandbox, ['next'], 0), /attempt 1 of 3/);
    assert.equal(await states(sandbox), 'running open');

    sandbox.write({ '.ralph/prd.json': sandbox.read('.ralph/prd.json').replaceAll('false', 'true') });
    assert.match(await call(sandbox, ['judge'], 1), /attempt 2 of 3[^]*doubles/);
    assert.equal(sandbox.git('status', '--short'), '');

    sandbox.write(doubling(2));
    assert.doesNotMatch(await call(sandbox, ['judge'], 0), /Story b/);
    assert.match(await call(sandbox, ['judge'], 2), /No story has been handed out/);
    assert.match(await call(sandbox, ['next'], 0), /Story b/);
    sandbox.write({ 'b.js': '' });
    assert.match(await call(sandbox, ['judge'], 0), /3 iterations[^]*ALL STORIES ARE COMPLETE/);

    assert.equal(sandbox.git('log', '--format=%s', 'main..'), 'feat: [b] Story b\nfeat: [a] Story a');
    assert.deepEqual(
      (await status(sandbox)).plan.stories.map(({ evidence }) => evidence),
      ['proven', 'claimed'],
    );
    assert.equal(await standing(sandbox), 'finished complete 3');
    assert.deepEqual([sandbox.git('status', '--short'), leftovers(sandbox)], ['', []]);
  });

  it('park a blocked story, and stop after three in a row', async () => {
    const sandbox = plainProject({ stories: ['a', 'b', 'c', 'd'] });
    for (const id of ['a', 'b', 'c']) {
      await call(sandbox, ['next'], 0);
      sandbox.write({ [`${id}.js`]: '' });
      await call(sandbox, ['judge', '--blocked', 'No key'], 1);
    }
    assert.equal(await states(sandbox), 'parked parked parked open');
    assert.equal(await standing(sandbox), 'finished stuck 3');
    assert.equal(sandbox.git('status', '--short'), '');
  });

  it('keep to the cap, and take an explanation for a changed test', async () => {
    const sandbox = quickProject({ stories: ['a', 'b'] });
    await call(sandbox, ['next', '--max-iterations', '2'], 0);
    sandbox.write({
      'add.js': 'exports.sum = 1;\n',
      'test/add.test.js': nodeTest('adds', "require('../add')"),
    });
    await call(sandbox, ['judge'], 1);
    await call(sandbox, ['judge', '--tests-changed', 'add is gone'], 0);
    await call(sandbox, ['next'], 1);
    assert.equal(await standing(sandbox), 'finished cap 2');
  });

  it("do the user's actions after the turn, and show the work to the reviewer", async () => {
    const sandbox = quickProject({ stories: ['a', 'b'] });
    const agent = scriptAgent(sandbox, [{ say: '<review>REJECT: Too short</review>' }], 'reviewer');
    sandbox.write({ '.ralph/config.json': { agent, reviewer: true, verifiers: ['true'] } }).commit();
    await call(sandbox, ['next'], 0);
    assert.match(await call(sandbox, ['skip', 'b'], 0), /before its next iteration/);
    sandbox.write({ 'a.js': '' });
    assert.match(await call(sandbox, ['judge'], 1), /What is still wrong[^]*Too short/);
    assert.equal(await states(sandbox), 'running skipped');
  });

  it('do not hold the working tree between stories', async () => {
    const sandbox = quickProject({
      stories: ['a', 'b'],
      turns: [{ write: { 'b.js': '' } }],
      config: { verifiers: ['true'] },
    });
    await call(sandbox, ['next'], 0);
    sandbox.write({ 'a.js': '' });
    await call(sandbox, ['judge'], 0);
    await call(sandbox, ['run'], 0);
    assert.equal(await states(sandbox), 'done done');
  });
});
