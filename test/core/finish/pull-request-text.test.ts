import assert from 'node:assert/strict';
import { pullRequestBody } from '../../../src/core/finish/pull-request-text';

const reportOf = (items) => ({
  title: 'Report',
  summary: [],
  sections: [{ kind: 'verified', title: 'Verified', items }],
  charts: [],
  facts: [],
});

describe("a pull request's description", () => {
  it('closes an issue only once all of its stories are done', () => {
    const stories = [
      { done: true, issue: 1 },
      { done: true, issue: 2 },
      { done: false, issue: 2 },
      { done: true },
    ];
    assert.deepEqual(pullRequestBody(reportOf([]), new Map(), stories).match(/Closes.*/g), ['Closes #1']);
  });

  it("gives up the agents' accounts before any story, and only where it must", () => {
    const story = { title: 'Story', account: 'x'.repeat(3000), commands: ['git -C /home/me restore'] };
    const bodyOf = (count) => pullRequestBody(reportOf(Array(count).fill(story)), new Map(), []);
    assert.match(bodyOf(2), /xxx/);
    assert.doesNotMatch(bodyOf(2), /home/);
    assert.equal(bodyOf(40).match(/Story|xxx/g).length, 40);
  });

  for (const [count, size] of [
    [2000, 100],
    [1, 100_000],
  ]) {
    it(`fits GitHub's limit with ${count} items of ${size} characters, and leaves no fence open`, () => {
      const items = Array.from({ length: count }, () => ({ title: 'Story', quotes: ['x'.repeat(size)] }));
      const body = pullRequestBody(reportOf(items), new Map(), [{ done: true, issue: 1 }]);
      assert.ok(body.length <= 65_536);
      assert.equal(body.split('```').length % 2, 1);
      assert.match(body, /and \d+ more\*\*\n\nCloses #1$/);
    });
  }
});
