import assert from 'node:assert/strict';
import { Lock } from '../../../src/core/journal/lock';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from '../git/project';

describe('the lock', () => {
  it('goes to one of many, and to the next once it is released', async () => {
    const project = projectOf(new Sandbox().commit());
    const tries = await Promise.allSettled([1, 2, 3].map(() => Lock.acquire(project)));
    assert.deepEqual(tries.map(({ reason }) => reason?.code).sort(), ['busy', 'busy', undefined]);
    tries.find(({ value }) => value).value.release();
    assert.deepEqual((await Lock.acquire(project)).dead(), []);
  });
});
