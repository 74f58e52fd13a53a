import assert from 'node:assert/strict';
import { addStories } from '../../../src/core/plan/edit';
import { hasDerivedId, nextId, placeAfter } from '../../../src/core/plan/ids';
import { parsePlan } from '../../../src/core/plan/read';

describe('a new story', () => {
  for (const [ids, id] of [
    [[], 'story-1'],
    [['login', 'story-1', 'logout'], 'story-2'],
    [['warn-02', 'warn-01'], 'warn-03'],
    [['US-099'], 'US-100'],
    [['9'], '10'],
  ]) {
    it(`is ${id} after [${ids}]`, () =>
      assert.equal(
        nextId(
          ids.map((each) => ({ id: each, title: 'A' })),
          'B',
        ),
        id,
      ));
  }

  for (const [text, title, line, isDerived] of [
    ['- [ ] Add login 1', 'Log out', '- [ ] Log out', true],
    ['- [ ] US-9: Add login', 'Log out', '- [ ] US-10: Log out', false],
    ['- [ ] T009 Add login', 'Log out', '- [ ] T010 Log out', false],
  ]) {
    it(`is written like ${text}`, () => {
      const plan = parsePlan('tasks.md', Buffer.from(text));
      const { bytes, stories } = addStories(plan, [{ id: nextId(plan.stories, title), title }]);
      assert.deepEqual([bytes.toString(), hasDerivedId(stories[1])], [`${text}\n${line}`, isDerived]);
    });
  }
});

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
