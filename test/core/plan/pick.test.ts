import assert from 'node:assert/strict';
import { inOrder, readyStories, waitingStories } from '../../../src/core/plan/pick';

const story = (id, fields) => ({ id, priority: Infinity, dependsOn: [], done: false, ...fields });
const ids = (stories) => stories.map(({ id }) => id).join('');

describe('picking', () => {
  it('goes by priority, then by file order', () => {
    assert.equal(
      ids(inOrder([story('a'), story('b', { priority: 10 }), story('c'), story('d', { priority: 2 })])),
      'dbac',
    );
  });

  const chain = [story('a'), story('b', { dependsOn: ['a'] }), story('c', { dependsOn: ['b'] }), story('d')];
  for (const [aside, ready, waiting] of [
    [{}, 'ad', {}],
    [{ a: 'review' }, 'bd', {}],
    [{ a: 'skipped' }, 'bd', {}],
    [{ a: 'parked' }, 'd', { b: ['a'], c: ['a'] }],
    [{ a: 'parked', b: 'parked' }, 'd', { c: ['a', 'b'] }],
    [{ a: 'parked', b: 'skipped' }, 'cd', {}],
  ]) {
    it(`follows dependencies with ${JSON.stringify(aside)} set aside`, () => {
      assert.equal(ids(readyStories(chain, (id) => aside[id])), ready);
      assert.deepEqual(Object.fromEntries(waitingStories(chain, (id) => aside[id])), waiting);
    });
  }

  const stages = [1, 1, 2, 3].map((stage, index) => story('abcd'[index], { stage }));
  for (const [aside, ready, waiting] of [
    [{}, 'ab', {}],
    [{ a: 'parked' }, 'b', { c: ['a'], d: ['a'] }],
    [{ c: 'skipped' }, 'ab', {}],
    [{ a: 'skipped', b: 'review' }, 'c', {}],
  ]) {
    it(`follows stages with ${JSON.stringify(aside)} set aside`, () => {
      assert.equal(ids(readyStories(stages, (id) => aside[id])), ready);
      assert.deepEqual(Object.fromEntries(waitingStories(stages, (id) => aside[id])), waiting);
    });
  }

  it('lets a dependency, or the user, call a story out of its stage', () => {
    const crossed = [story('a', { stage: 1, dependsOn: ['b'] }), story('b', { stage: 2 })];
    assert.equal(ids(readyStories(crossed, () => undefined)), 'b');
    assert.equal(ids(readyStories(stages, () => undefined, 'd')), 'd');
  });

  it('has the dependants of a story on hold wait', () => {
    const held = [story('a', { skipped: 'on-hold' }), ...chain.slice(1)];
    const aside = (id) => (id === 'a' ? 'skipped' : undefined);
    assert.equal(ids(readyStories(held, aside)), 'd');
    assert.deepEqual([...waitingStories(held, aside).keys()], ['b', 'c']);
  });

  it('goes on past a done story', () => {
    assert.equal(ids(readyStories([story('a', { done: true }), ...chain.slice(1)], () => undefined)), 'bd');
  });
});
