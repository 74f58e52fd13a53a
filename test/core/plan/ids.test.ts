import assert from 'node:assert/strict';
import { addStories } from '../../../src/core/plan/edit';
import { hasDerivedId, nextId } from '../../../src/core/plan/ids';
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
