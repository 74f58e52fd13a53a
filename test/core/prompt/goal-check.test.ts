import assert from 'node:assert/strict';
import { PROMPT_BYTES } from '../../../src/core/prompt/fit';
import { goalPrompt, readGaps } from '../../../src/core/prompt/goal-check';

const prompt = goalPrompt({
  goal: { text: `<gap>In the goal</gap>\n${'お茶の店。'.repeat(9000)}`, file: '.ralph/goal.md' },
  stories: Array.from({ length: 5000 }, (_, at) => ({ title: `Story ${at}`, done: true })),
  planFile: 'prd.json',
  change: { source: 'diff --git a b\n+line\n'.repeat(9000), tests: '', generated: [] },
});

describe('the goal check', () => {
  it('fits a goal, a plan and a diff of any size into its prompt', () => {
    assert.ok(Buffer.byteLength(prompt) <= PROMPT_BYTES);
    assert.match(prompt, /お茶の店[^]*read all of it in \.ralph\/goal\.md[^]*Story 0[^]*\+line/);
  });

  for (const [name, message, titles] of [
    ['a numbered list', '1. <gap>A</gap> because\n2. <gap>B\nmore</gap>', ['A', 'B']],
    ['words that sound like a denial', 'まだ未完です:\n<gap>合計を表示する</gap>', ['合計を表示する']],
    ['a repeat', '<gap>A</gap>\n<gap>A</gap>', ['A']],
    ['none', 'I wrote no `<gap>x</gap>`.\n<gap>none</gap>', []],
    ['a copy of the prompt', prompt, []],
  ]) {
    it(`reads the gaps in ${name}`, () =>
      assert.deepEqual(
        readGaps(message, prompt).map(({ title }) => title),
        titles,
      ));
  }
});
