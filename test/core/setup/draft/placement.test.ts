import assert from 'node:assert/strict';
import { placeAfter } from '../../../../src/core/setup/draft/placement';

const stories = (...ids) => ids.map((id) => ({ id, title: id, priority: 5 }));

describe('placeAfter', () => {
  for (const [existing, added, expected] of [
    [
      ['US-001', 'US-002'],
      ['US-001', 'US-002', 'US-003'],
      ['US-004', 'US-005', 'US-003'],
    ],
    [['9'], ['9'], ['10']],
    [
      ['login', 'login-2'],
      ['Login', 'other'],
      ['Login-3', 'other'],
    ],
  ]) {
    it(`turns ${added} into ${expected}`, () => {
      assert.deepEqual(
        placeAfter(stories(...existing), stories(...added)).map(({ id }) => id),
        expected,
      );
    });
  }

  it('carries dependencies along, and puts the new stories last', () => {
    const added = [...stories('A-1'), { id: 'B', title: 'B', dependsOn: ['A-1', 'old'] }];
    const [first, second] = placeAfter(stories('A-1', 'old'), added);
    assert.deepEqual([first.priority, second.priority, second.dependsOn], [6, 7, ['A-2', 'old']]);
  });
});
