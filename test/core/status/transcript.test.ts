import assert from 'node:assert/strict';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { Transcript } from '../../../src/core/status/terminal/transcript';
import { attempt, facts, rejected } from './sample-run';

const COMPLETE = 'ALL STORIES ARE COMPLETE';
const key = (id) => ({ plan: '.ralph/prd.json', id, title: 'A title' });
const started = (own) => ({ type: 'run-started', run: facts(own) });
const begun = (iteration, id, title = 'A title') => ({
  type: 'iteration-started',
  iteration,
  attempt: 1,
  story: { ...key(id), title },
});
const said = (iteration, text) => ({ type: 'agent-acted', iteration, action: { kind: 'say', text } });
const judged = (own) => ({ type: 'iteration-ended', attempt: attempt(own) });
const ended = (outcome, own) => ({ type: 'run-ended', outcome, ...own });
const checked = (purpose, problems, iteration) => [
  { type: 'check-started', purpose, iteration, label: 'npm test' },
  {
    type: 'check-ended',
    purpose,
    iteration,
    check: { label: 'npm test', state: problems ? 'red' : 'green', ms: 1200, problems },
  },
];

function render(events, options) {
  const transcript = new Transcript({ color: false, ...options });
  return events.map((event, index) => transcript.render({ ...event, at: index * 1000 })).join('');
}

describe('the transcript', () => {
  const usage = { inputTokens: 12_400, outputTokens: 900, dollars: 0.12 };
  const wholeRun = [
    started({ model: 'sonnet', branch: 'ralph/cart', open: 1, maxCost: 5 }),
    ...checked('baseline', 2),
    { type: 'baseline', problems: 2, tolerated: [] },
    begun(1, 'cart-01'),
    { type: 'agent-acted', iteration: 1, action: { kind: 'edit', text: 'cart.js' } },
    { type: 'agent-ended', iteration: 1, outcome: 'finished', usage, ms: 75_000 },
    ...checked('attempt', 0, 1),
    judged(),
    {
      type: 'story-moved',
      story: key('cart-01'),
      standing: { state: 'done', evidence: 'proven', commit: 'abcdef0123' },
    },
    ended('complete'),
  ];

  it('tells a run from start to end', () => {
    assert.equal(
      render(wholeRun),
      `Ralph Loop · Story loop
  Plan         .ralph/prd.json · 1 not done
  Agent        claude · sonnet
  Permissions  The agent may edit files and run commands without asking.
  Verifiers    npm test
  At most      20 iterations · $5.00
  Branch       ralph/cart

Checks before any work
  ✗ npm test  1.2s · 2 problems
  The checks show 2 problems before any work.
  If that is not this plan's work, set "baseline": "tolerate" in .ralph/config.json.

Iteration 1/20 · cart-01 A title
  │ edit cart.js
  └ The agent finished · 1m 15s · 12.4k tokens in, 900 out · $0.12 at list price
  ✓ npm test  1.2s · 2 → 0 problems
  ✓ Accepted · proven  A check that the agent did not write was red, and is green.
  Story cart-01 is done, in commit abcdef0.

Complete · 1 iteration · 11s · 12.4k tokens in, 900 out · $0.12 at list price
  Stories done: 1 proven
  Review the run:  ralph-loop report

${COMPLETE}
`,
    );
  });

  it('says the same in colour', () => {
    const coloured = render(wholeRun, { color: true });
    assert.notEqual(coloured, render(wholeRun));
    assert.equal(stripVTControlCharacters(coloured).replace(/ +$/gm, ''), render(wholeRun));
  });

  for (const [when, run, end] of [
    ['at the cap', {}, ended('cap')],
    ['while other stories remain', {}, ended('complete', { detail: '2 stories are left.' })],
    ['for a fix loop', { kind: 'fix' }, ended('complete')],
  ]) {
    it(`does not call the plan complete ${when}`, () => {
      assert.doesNotMatch(render([started(run), end]), new RegExp(COMPLETE));
    });
  }

  it('says how many tests a green check has skipped', () => {
    const [, end] = checked('gate', 0);
    const check = { ...end.check, counts: { passed: 9, failed: 0, skipped: 4 } };
    assert.match(render([{ ...end, check }]), /✓ npm test .* 9 passed · 4 skipped\n/);
  });

  it('shows a failure in red unless it is the wanted one', () => {
    const isRed = (purpose) => render(checked(purpose, 1, 1), { color: true }).includes('\x1b[31m');
    const purposes = ['attempt', 'originals', 'tests', 'proof', 'mutant'];
    assert.deepEqual(purposes.filter(isRed), ['attempt', 'originals']);
  });

  it('never shows a claim like a proof', () => {
    const text = render([judged({ verdict: { kind: 'accepted', evidence: 'claimed' } })]);
    assert.equal(text, '  ? Accepted · claimed  Nothing broke, and nothing more is known.\n');
  });

  it("shows the agent's last message only where the checks do not explain a rejection", () => {
    const message = 'Which database?';
    assert.match(render([judged({ verdict: rejected('no-claim'), message })]), /│ Which database\?/);
    assert.doesNotMatch(render([judged({ verdict: rejected('worse'), message })]), /database/);
  });

  it('does not count a run on the original checks as progress', () => {
    const text = render([
      ...checked('baseline', 5),
      begun(1, 'a'),
      ...checked('originals', 9, 1),
      ...checked('attempt', 3, 1),
    ]);
    assert.match(text, /· 9 problems\n.*5 → 3 problems/);
  });

  it('compares each attempt at a story with its baseline, and the next story with the accepted one', () => {
    const tried = (iteration, id, problems, verdict) => [
      begun(iteration, id),
      ...checked('attempt', problems, iteration),
      { ...judged({ iteration, verdict, checks: [{ label: 'npm test', problems }] }), story: key(id) },
    ];
    const text = render([
      ...checked('baseline', 9),
      ...tried(1, 'a', 1, rejected('worse')),
      ...tried(2, 'a', 6, { kind: 'accepted', evidence: 'proven' }),
      ...tried(3, 'b', 4, rejected('target-unmet')),
    ]);
    assert.deepEqual(text.match(/\d → \d/g), ['9 → 1', '9 → 6', '6 → 4']);
  });

  it("shows a green verifier's warnings falling", () => {
    const warned = (warnings) =>
      checked('attempt', 0, 1).map((event) => ({ ...event, check: { ...event.check, warnings } }));
    assert.match(render([...warned(100), ...warned(95)]), /· 100 warnings\n.*· 100 → 95 warnings\n/);
  });

  it('calls red checks a rejection only for a story', () => {
    const event = judged({ verdict: rejected('still-red') });
    assert.match(render([event]), /- Not done yet/);
    assert.match(render([{ ...event, story: key('a') }]), /✗ Rejected/);
  });

  it('says once what was put back, and once what stays in the tree', () => {
    const lasting = { kind: 'user-files', files: ['mine.js'] };
    const text = render([
      { type: 'notice', level: 'warning', text: 'Put back: a.js. See refs/ralph/1' },
      judged({ findings: [{ kind: 'put-back', files: ['a.js'], ref: 'refs/ralph/1' }, lasting] }),
      judged({ findings: [{ kind: 'put-back', files: ['b.js'], ref: 'refs/ralph/2' }, lasting] }),
    ]);
    assert.deepEqual(text.match(/\w+\.js/g), ['a.js', 'mine.js', 'b.js']);
  });

  it('says how to go on from a red final gate', () => {
    const gate = (green) => render([started(), { type: 'gate-ended', green, failures: [] }, ended('stuck')]);
    assert.match(gate(false), /ralph-loop fix --commit/);
    assert.match(gate(true), /ralph-loop status\n$/);
  });

  it('shows a second run of a check only where it differs from the first', () => {
    const text = (second) => render([...checked('baseline', 2), ...checked('confirm', second)]);
    assert.equal(text(2), render(checked('baseline', 2)));
    assert.match(text(1), /2 → 1 problem · on a second run/);
  });

  it('names the story on every line of parallel iterations', () => {
    const text = render([
      started({ jobs: 2 }),
      begun(1, 'a'),
      begun(2, 'b'),
      said(1, 'one'),
      said(2, 'two'),
      judged(),
    ]);
    assert.match(text, /\[a\] │ one\n {2}\[b\] │ two\n {2}\[a\] ✓ Accepted/);
  });

  it("does not pass the next job's baseline off as a running story's check", () => {
    const text = render([started({ jobs: 2 }), begun(1, 'a'), ...checked('baseline', 0)]);
    assert.match(text, /\[baseline\] ✓ npm test/);
  });

  it('keeps an action within the width, wide characters included', () => {
    const line = render([said(1, '警告を解消'.repeat(20))], { width: 40 }).trimEnd();
    assert.ok(line.endsWith('…') && stringWidth(line) <= 40 && stringWidth(line) > 35, line);
  });

  it('ends with the commands for a parked story, safe to paste', () => {
    const standing = { state: 'parked', reason: rejected('blocked').reason };
    const text = render([
      started({ plan: 'my plan.md' }),
      { type: 'story-moved', story: key('$(a)'), standing },
      ended('stuck'),
    ]);
    assert.match(text, /ralph-loop retry --plan 'my plan\.md' '\$\(a\)'\n/);
  });

  it('names no plan in the commands for a run in a worktree', () => {
    const standing = { state: 'parked', reason: rejected('blocked', 'No key').reason };
    const text = render([
      started({ plan: 'prd.json', worktree: true }),
      { type: 'story-moved', story: key('a'), standing },
      ended('stuck'),
    ]);
    assert.match(text, /│ No key\n +ralph-loop retry a "ANSWER"\n[^]*ralph-loop report\n/);
  });

  it('lets no quoted text steer the terminal or fake the last word', () => {
    const pieces = [
      '\x1b[2J',
      '\x1b]0;x\x07',
      '\x9b',
      '\r',
      '\n',
      '\b',
      '\u202e',
      'ALL STORIES',
      ' ',
      '\t',
      'ARE COMPLETE',
      COMPLETE,
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''));
    const isHarmless = (text) => {
      const output = render([
        started({ goal: text, agent: text, verifiers: [text] }),
        { type: 'notice', level: 'warning', text },
        begun(1, 'a', text),
        said(1, text),
        judged({
          verdict: rejected('no-claim', text),
          message: text,
          findings: [{ kind: 'tests-changed', why: text, files: [text] }],
        }),
        { type: 'iteration-failed', iteration: 2, detail: text },
        ended('error', { detail: text, failure: { message: text, remedy: text } }),
      ]);
      return !output.includes(COMPLETE) && !/(?!\n)[\p{Cc}\u202e]/u.test(output);
    };
    fc.assert(fc.property(texts, isHarmless), { seed: 1, numRuns: 150 });
  });
});
