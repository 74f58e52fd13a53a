import assert from 'node:assert/strict';
import { exits, nodeTest, quickProject, scriptAgent, states, status } from '../support/cli';
import { doubling, leftovers, plainProject, redProject, standing } from './chat';

describe('next and judge', () => {
  it('work through a plan one story a call, and only judge flips the flag and commits', async () => {
    const sandbox = redProject({ stories: [{ id: 'a', verify: 'node test/double.test.js' }, 'b'] });
    assert.match(await exits(0, sandbox, 'next'), /Story a[^]*`judge`/);
    assert.match(await exits(0, sandbox, 'next'), /attempt 1 of 3/);
    assert.deepEqual(states(sandbox), { a: 'running', b: 'open' });

    sandbox.write({ '.ralph/prd.json': sandbox.read('.ralph/prd.json').replaceAll('false', 'true') });
    assert.match(await exits(1, sandbox, 'judge'), /attempt 2 of 3[^]*doubles/);
    assert.equal(sandbox.git('status', '--short'), '');

    sandbox.write(doubling(2));
    assert.doesNotMatch(await exits(0, sandbox, 'judge'), /Story b/);
    assert.match(await exits(2, sandbox, 'judge'), /No story has been handed out/);
    assert.match(await exits(0, sandbox, 'next'), /Story b/);
    sandbox.write({ 'b.js': '' });
    assert.match(await exits(0, sandbox, 'judge'), /3 iterations[^]*ALL STORIES ARE COMPLETE/);

    assert.equal(sandbox.git('log', '--format=%s', 'main..'), 'feat: [b] Story b\nfeat: [a] Story a');
    assert.deepEqual(
      status(sandbox).plan.stories.map(({ evidence }) => evidence),
      ['proven', 'claimed'],
    );
    assert.equal(standing(sandbox), 'finished complete 3');
    assert.deepEqual([sandbox.git('status', '--short'), leftovers(sandbox)], ['', []]);
  });

  it('park a blocked story, and stop after three in a row', async () => {
    const sandbox = plainProject({ stories: ['a', 'b', 'c', 'd'] });
    for (const id of ['a', 'b', 'c']) {
      await exits(0, sandbox, 'next');
      sandbox.write({ [`${id}.js`]: '' });
      await exits(1, sandbox, 'judge', '--blocked', 'No key');
    }
    assert.deepEqual(states(sandbox), { a: 'parked', b: 'parked', c: 'parked', d: 'open' });
    assert.equal(standing(sandbox), 'finished stuck 3');
    assert.equal(sandbox.git('status', '--short'), '');
  });

  it('keep to the cap, and take an explanation for a changed test', async () => {
    const sandbox = quickProject({ stories: ['a', 'b'] });
    await exits(0, sandbox, 'next', '--max-iterations', '2');
    sandbox.write({
      'add.js': 'exports.sum = 1;\n',
      'test/add.test.js': nodeTest('adds', "require('../add')"),
    });
    await exits(1, sandbox, 'judge');
    await exits(0, sandbox, 'judge', '--tests-changed', 'add is gone');
    await exits(1, sandbox, 'next');
    assert.equal(standing(sandbox), 'finished cap 2');
  });

  it("do the user's actions after the turn, and show the work to the reviewer", async () => {
    const sandbox = quickProject({ stories: ['a', 'b'] });
    const agent = scriptAgent(sandbox, [{ say: '<review>REJECT: Too short</review>' }], 'reviewer');
    sandbox.write({ '.ralph/config.json': { agent, reviewer: true, verifiers: ['true'] } }).commit();
    await exits(0, sandbox, 'next');
    assert.match(await exits(0, sandbox, 'skip', 'b'), /before its next iteration/);
    sandbox.write({ 'a.js': '' });
    assert.match(await exits(1, sandbox, 'judge'), /What is still wrong[^]*Too short/);
    assert.deepEqual(states(sandbox), { a: 'running', b: 'skipped' });
  });

  it('do not hold the working tree between stories', async () => {
    const sandbox = quickProject({
      stories: ['a', 'b'],
      turns: [{ write: { 'b.js': '' } }],
      config: { verifiers: ['true'] },
    });
    await exits(0, sandbox, 'next');
    sandbox.write({ 'a.js': '' });
    await exits(0, sandbox, 'judge');
    await exits(0, sandbox, 'run');
    assert.deepEqual(states(sandbox), { a: 'done', b: 'done' });
  });
});
