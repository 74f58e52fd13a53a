import assert from 'node:assert/strict';
import { storyPrompt } from '../../../src/core/prompt/build';
import { addLessons } from '../../../src/core/prompt/progress';

describe("a story's prompt", () => {
  it('holds the goal, its neighbours and the latest lessons in 24 KB, for a plan of any size', () => {
    const stories = Array.from({ length: 10_000 }, (_, at) => ({
      id: `S${at}`,
      title: '長い題'.repeat(100),
      description: '説明'.repeat(20_000),
      done: at < 5000,
      priority: at,
      criteria: [],
      dependsOn: [],
      verify: [],
      mayChange: [],
    }));
    const prompt = storyPrompt({
      story: stories[5000],
      stories,
      goal: { text: `Sell tea. ${'目標'.repeat(50_000)}`, file: '.ralph/goal.md' },
      progress: addLessons(
        '',
        Array.from({ length: 2000 }, (_, at) => `Lesson ${at}.`),
      ),
      verifiers: [],
      protect: [],
      targets: [],
      parked: [],
    });
    assert.ok(Buffer.byteLength(prompt) <= 24_000);
    for (const part of ['Sell tea.', 'in .ralph/goal.md', 'S4999 (done)', 'S5001 (open)', 'Lesson 1999.'])
      assert.ok(prompt.includes(part), part);
  });
});
