import assert from 'node:assert/strict';
import { parsePlan } from '../../../src/core/plan/read';
import { reconcilePlan } from '../../../src/core/plan/reconcile';

describe('reconcilePlan', () => {
  const a = { id: 'a', title: 'A', passes: false, verify: 'make', notes: 'Old.' };
  const b = { id: 'b', title: 'B', passes: false };
  const file = (stories, rest) => Buffer.from(JSON.stringify({ stories, ...rest }));
  const trusted = parsePlan('prd.json', file([a, b]));
  const NOTHING = { claimed: false, notes: [], added: [], putBack: false };

  for (const [name, edited, expected] of [
    ['no change', file([a, b]), {}],
    ['new formatting', Buffer.from(JSON.stringify({ stories: [a, b] }, null, 4)), {}],
    ['its own flag', file([{ ...a, passes: true }, b]), { claimed: true }],
    [
      'its flag and notes',
      file([{ ...a, passes: true, notes: 'Old. New.' }, b]),
      { claimed: true, notes: ['New.'] },
    ],
    ["another story's flag", file([a, { ...b, passes: true }]), { putBack: true }],
    ['a weaker check', file([{ ...a, passes: true, verify: 'true' }, b]), { claimed: true, putBack: true }],
    ['a licence to change tests', file([{ ...a, mayChange: ['**'] }, b]), { putBack: true }],
    ['a removed story', file([a]), { putBack: true }],
    ['a changed id', file([a, { ...b, id: 'c' }]), { putBack: true }],
    ['a new branch', file([a, b], { branchName: 'main' }), { putBack: true }],
    ['a broken file', Buffer.from('{'), { putBack: true }],
    ['a deleted file', undefined, { putBack: true }],
  ]) {
    it(`keeps the trusted bytes after ${name}`, () => {
      const { plan, ...result } = reconcilePlan(trusted, edited, 'a');
      assert.deepEqual(result, { ...NOTHING, ...expected });
      assert.deepEqual(plan.bytes, trusted.bytes);
    });
  }

  it('keeps a new story, but open and with nothing to execute', () => {
    const c = { id: 'c', title: 'C', dependsOn: ['a'] };
    assert.equal(reconcilePlan(trusted, file([a, c, b]), 'a').putBack, false);
    const { plan, added, putBack } = reconcilePlan(
      trusted,
      file([a, b, { ...c, passes: true, verify: 'x', model: 'm' }]),
      'a',
    );
    const { done, verify, model, dependsOn } = plan.stories[2];
    assert.deepEqual(
      [added, putBack, done, verify, model, dependsOn],
      [['c'], true, false, [], undefined, ['a']],
    );
  });

  for (const extra of [{ mayChange: ['**'] }, { githubIssue: 7 }]) {
    it(`keeps a new story without ${JSON.stringify(extra)}`, () => {
      const { plan, putBack } = reconcilePlan(trusted, file([a, b, { id: 'c', title: 'C', ...extra }]), 'a');
      const { mayChange, issue } = plan.stories[2];
      assert.deepEqual([putBack, mayChange, issue], [true, [], undefined]);
    });
  }

  it('keeps a comment in the title of a new line of a checklist as text', () => {
    const own = '- [ ] One <!-- ralph {"mayChange": ["a"]} -->\n';
    const added = '- [ ] Two <!-- ralph {"verify": "x", "mayChange": "**"} --> <!-- ralph {} -->\n';
    const { plan } = reconcilePlan(parsePlan('PRD.md', Buffer.from(own)), Buffer.from(own + added));
    assert.deepEqual(
      plan.stories.map(({ verify, mayChange }) => [verify, mayChange]),
      [
        [[], ['a']],
        [[], []],
      ],
    );
  });

  it('does not take a reworded line of a checklist for a new story', () => {
    const list = parsePlan('PRD.md', Buffer.from('# Plan\n- [ ] One\n- [ ] Two\n'));
    const after = (text) => ({
      ...reconcilePlan(list, Buffer.from(text), list.stories[0].id),
      plan: undefined,
    });
    const claim = { ...NOTHING, claimed: true, plan: undefined };
    assert.deepEqual(after('# Plan\n- [X] One\n- [ ] Two\n'), claim);
    assert.deepEqual(after('# Plan\n- [x] One (done)\n- [ ] Two\n'), { ...claim, putBack: true });
    assert.deepEqual(after('# Other\n- [x] One\n- [ ] Two\n'), { ...claim, putBack: true });
  });
});
