import assert from 'node:assert/strict';
import { moved, nextId } from '../../../src/extension/commands/story-order';

describe('a new story', () => {
  for (const [ids, id] of [
    [[], 'story-1'],
    [['login', 'story-1', 'logout'], 'story-2'],
    [['warn-02', 'warn-01'], 'warn-03'],
    [['US-099'], 'US-100'],
    [['9'], '10'],
  ]) {
    it(`is ${id} after [${ids}]`, () => assert.equal(nextId(ids), id));
  }
});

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
