import assert from 'node:assert/strict';
import { fixPrompt, repeatPrompt, storyPrompt } from '../../../src/core/prompt/build';
import { readClaim } from '../../../src/core/prompt/claim';

/** What the three prompts take, with `text` in every place that a user, an agent or a tool fills. */
const filledWith = (text) => ({
  verifiers: [{ run: `verifier ${text}` }],
  progressFile: '.ralph/progress.md',
  progress: `## Guardrails\nguardrail ${text}\n## Log\n${text} progress`,
  protect: [`protected ${text}`],
  testEdits: 'explain',
  feedback: {
    headline: 'headline',
    details: [`problem ${text}`],
    output: `${text} output`,
    logs: ['full.log'],
  },
  story: {
    id: 'S1',
    title: 'title',
    criteria: [`criterion ${text}`],
    verify: [],
    mayChange: [],
    description: text,
  },
  planFile: 'prd.json',
  attempt: 2,
  maxAttempts: 3,
  targets: [`target ${text}`],
  parked: [`parked ${text}`],
  note: `note ${text}`,
  context: `context ${text}`,
  prompt: 'task',
  promise: 'COMPLETE',
  iteration: 1,
  maxIterations: 5,
});

const COMMON = [
  'verifier x',
  'guardrail x',
  'x progress',
  'protected x',
  'problem x',
  'x output',
  'full.log',
];

for (const [build, own] of [
  [storyPrompt, ['S1: title', 'criterion x', 'target x', 'parked x', 'note x', 'attempt 2 of 3']],
  [fixPrompt, ['context x']],
  [repeatPrompt, ['task', 'iteration 1 of 5']],
]) {
  describe(build.name, () => {
    it('has some of everything in 24 KB, however much comes in', () => {
      for (const text of ['x', `x${'注😀'.repeat(50_000)}x`]) {
        const prompt = build(filledWith(text));
        assert.ok(Buffer.byteLength(prompt) <= 24_000);
        assert.equal(Buffer.from(prompt).toString().replaceAll('\uFFFD', ''), prompt);
        for (const part of [...COMMON, ...own, 'AGENTS.md']) assert.ok(prompt.includes(part), part);
      }
    });

    it('begins with the same instructions every time', () => {
      assert.equal(build(filledWith('a')).slice(0, 1200), build(filledWith('b')).slice(0, 1200));
    });

    it('has no line that reads as a claim', () => {
      for (const line of build(filledWith('x')).split('\n')) {
        const said = readClaim(line, 'COMPLETE', '');
        assert.deepEqual({ ...said, brokeOff: false }, { promised: false, brokeOff: false });
      }
    });

    it('masks secrets', () => {
      process.env.SHOP_API_TOKEN = 'fake-1234567890';
      try {
        assert.doesNotMatch(build(filledWith('fake-1234567890')), /fake-/);
      } finally {
        delete process.env.SHOP_API_TOKEN;
      }
    });
  });
}

describe("a user's own prompt", () => {
  it('is never cut, and leaves room for the failures', () => {
    const prompt = '- [ ] *.ts? 注文\n'.repeat(5000);
    const built = repeatPrompt({ ...filledWith('x'), prompt });
    assert.ok(built.includes(prompt) && built.includes('problem x'));
  });
});
