import assert from 'node:assert/strict';
import { runRows } from '../../../src/extension/views/run-rows';
import { storyRows } from '../../../src/extension/views/story-rows';
import { attempt, ROOT, rootWith, run, story } from '../samples';

const everyRow = (rows) => rows.flatMap((row) => [row, ...everyRow(row.children?.() ?? [])]);

describe('the story tree', () => {
  it('is empty with no plan, so that the welcome shows', () => {
    assert.deepEqual(storyRows([rootWith()]), []);
  });

  it('gives every state and every kind of evidence a shape of its own', () => {
    const stories = [
      ...['done', 'open', 'running', 'waiting', 'parked', 'review', 'skipped'].map((state) =>
        story(state, { state }),
      ),
      ...['proven', 'tested', 'claimed', 'approved'].map((evidence) =>
        story(evidence, { state: 'done', evidence }),
      ),
    ];
    assert.equal(new Set(storyRows([rootWith({ stories })]).map(({ icon }) => icon[0])).size, stories.length);
  });

  it("leads a story's rows with its facts and the agent's account", () => {
    const done = { state: 'done', evidence: 'proven', facts: ['It passes.'], account: 'I did\nit.' };
    const rows = everyRow(
      storyRows([rootWith({ stories: [story('a', { ...done, attempts: [attempt()] })] })]),
    );
    assert.deepEqual(
      rows.slice(1, 3).map(({ label, description }) => [label, description]),
      [
        ['It passes.', undefined],
        ['The agent says:', 'I did it.'],
      ],
    );
  });

  it('shows attempts with their verdict, checks, changes and log, and then the one under way', () => {
    const rejected = attempt({
      verdict: { kind: 'rejected', reason: { code: 'worse', details: ['adds fails'] } },
      checks: [{ label: 'npm test', state: 'red', ms: 100, problems: 1, log: '/logs/check.log' }],
    });
    const stories = [story('a', { state: 'running', attempts: [rejected], ms: 2000 })];
    const runs = [
      run({ active: [{ iteration: 2, attempt: 2, story: 'a', check: 'npm test', log: '/logs/2.log' }] }),
    ];
    const rows = everyRow(storyRows([rootWith({ stories, runs })]));
    assert.deepEqual(
      rows.map(({ label, description = '' }) => `${label} | ${description}`),
      [
        'a Story a | running · 1 attempt · 2.0s',
        'Attempt 1 | rejected · 2.0s',
        'The checks got worse. | adds fails',
        'npm test | red · 1 problem · 0.1s',
        'Changes | ',
        "Agent's log | ",
        'Attempt 2 | Checking: npm test',
      ],
    );
    assert.deepEqual(
      [rows[3].target.log, rows[4].target.diff.commitish],
      ['/logs/check.log', 'refs/ralph/1'],
    );
  });

  it('groups a long plan, and opens the group where the work is', () => {
    const stories = Array.from({ length: 5001 }, (_, index) =>
      story(`s${index}`, { state: index < 250 ? 'done' : 'open' }),
    );
    const groups = storyRows([rootWith({ stories })]);
    assert.deepEqual(
      groups.filter(({ expanded }) => expanded).map(({ label, description }) => [label, description]),
      [['Stories 201–300', '50 of 100 done']],
    );
    assert.equal(groups.flatMap((group) => group.children()).length, 5001);
  });

  it('has a row for each root that has a plan, readable or not', () => {
    const planFailure = { code: 'plan', message: 'Expected a comma.', remedy: 'Add one.' };
    const roots = [
      rootWith({ stories: [story('a')] }),
      rootWith({ root: '/none' }),
      rootWith({ root: '/bad', planFailure }),
    ];
    assert.deepEqual(
      everyRow(storyRows(roots)).map(({ label }) => label),
      ['project', 'a Story a', 'bad', 'Expected a comma.'],
    );
  });
});

describe('the list of runs', () => {
  it('shows a run once, through the root that it was started from', () => {
    const runs = [run({ root: '/worktree', origin: ROOT, worktree: true, branch: 'ralph/x' })];
    const rows = runRows([rootWith({ root: '/other', runs }), rootWith({ runs })]);
    assert.deepEqual(
      rows.map(({ description, target }) => [description, target.root]),
      [['Running · 3/20 · ralph/x', ROOT]],
    );
  });

  it("does not call a fix loop's step on the way rejected", () => {
    const attempts = ['still-red', 'forbidden'].map((code) =>
      attempt({ verdict: { kind: 'rejected', reason: { code, details: [] } } }),
    );
    const [row] = runRows([rootWith({ runs: [run({ kind: 'fix', attempts })] })]);
    assert.deepEqual(
      row.children().map(({ description }) => description),
      ['not done yet · 2.0s', 'rejected · 2.0s'],
    );
  });

  it('leaves the cap out once a run is over', () => {
    const [row] = runRows([rootWith({ runs: [run({ outcome: 'complete' })] })]);
    assert.equal(row.description, 'Complete · 3 iterations');
  });

  for (const [own, tags] of [
    [{}, 'run live'],
    [{ outcome: 'complete' }, 'run over'],
    [{ outcome: 'cap' }, 'run over resumable'],
    [{ state: 'interrupted' }, 'run over resumable'],
    [{ state: 'interrupted', chat: 'cursor', stalled: true }, 'run live'],
  ]) {
    it(`offers "${tags}" for ${JSON.stringify(own)}`, () => {
      assert.equal(runRows([rootWith({ runs: [run(own)] })])[0].tags.join(' '), tags);
    });
  }
});
