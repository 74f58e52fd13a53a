import assert from 'node:assert/strict';
import { moved } from '../../../src/extension/commands/story-order';

describe('a dragged story', () => {
  for (const [id, onto, order] of [
    ['c', 'a', 'cab'],
    ['a', 'c', 'bca'],
    ['b', 'b', 'abc'],
    ['a', 'gone', 'abc'],
  ]) {
    it(`${id} onto ${onto} gives ${order}`, () => assert.equal(moved([...'abc'], id, onto).join(''), order));
  }
});
