import assert from 'node:assert/strict';
import { reportMarkdown } from '../../../src/core/status/report/markdown';
import { buildReport } from '../../../src/core/status/report/build';
import { attempt, facts, rejected } from './sample-run';

const story = (id, own) => ({
  id,
  title: `Story ${id}`,
  state: 'done',
  evidence: 'proven',
  facts: [],
  criteria: [],
  attempts: [attempt()],
  ms: 1000,
  usage: {},
  ...own,
});

function report(stories, own) {
  const lists = { points: [], attempts: [], tolerated: [], warnings: [], gateFailures: [] };
  const end = { state: 'finished', outcome: 'complete', iteration: 2, startedAt: 0, updatedAt: 90_000 };
  const run = facts({ ...lists, ...end, usage: {}, ...own });
  return buildReport({ run, runs: [run], plan: { path: '.ralph/prd.json', stories, warnings: [] } });
}

const testsChanged = { kind: 'tests-changed', why: 'It was renamed.', files: ['a.test.js'] };
const section = (built, kind) => built.sections.find((each) => each.kind === kind);

describe('the report', () => {
  it("shows a story's whole work, and links the commit that closed it", () => {
    const built = report([story('a', { commit: 'c'.repeat(40), ref: 'refs/ralph/r1/1' })]);
    assert.deepEqual(section(built, 'verified').items[0].diff, { commitish: 'refs/ralph/r1/1' });
    assert.match(reportMarkdown(built), / · c{10}\n/);
  });

  it('leads with changed tests, then what waits, then claims, then what is verified', () => {
    const built = report([
      story('proven'),
      story('claimed', { evidence: 'claimed', criteria: ['The page loads'] }),
      story('parked', { state: 'parked', evidence: null, reason: rejected('blocked', 'No key').reason }),
      story('changed', { evidence: 'claimed', attempts: [attempt({ findings: [testsChanged] })] }),
    ]);
    assert.deepEqual(
      built.sections.map(({ kind, items }) => [kind, ...items.map((item) => item.story)]),
      [
        ['tests-changed', 'changed'],
        ['needs-you', 'parked'],
        ['claimed', 'claimed', 'changed'],
        ['verified', 'proven'],
      ],
    );
    const text = reportMarkdown(built, new Map([[built.sections[0].items[0], '-old\n+new\n']]));
    assert.match(text, /^# 3 of 4 stories done\n/);
    assert.match(
      text,
      /It was renamed\.[^]*```diff\n {2}-old\n {2}\+new\n {2}```[^]*No key[^]*ralph-loop retry parked/,
    );
    assert.match(text, /- \[ \] The page loads/);
  });

  it("gives an earlier attempt's reason only for the tests that it spoke of", () => {
    const both = { ...testsChanged, files: ['a.test.js', 'b.test.js'] };
    const first = attempt({ verdict: rejected('worse'), findings: [testsChanged] });
    const reasons = (last) =>
      section(
        report([story('a', { attempts: [first, attempt({ findings: [{ ...both, ...last }] })] })]),
        'tests-changed',
      ).items.map(({ text, quotes }) => [text, ...quotes]);
    assert.deepEqual(reasons({ isEarlier: true }), [
      ['No reason was given for b.test.js'],
      ['a.test.js', 'It was renamed.'],
    ]);
    assert.deepEqual(reasons({}), [['a.test.js, b.test.js', 'It was renamed.']]);
  });

  it('charts parallel iterations from left to right', () => {
    const points = [0, 2, 3, 1].map((iteration, done) => ({ iteration, open: 3 - done }));
    assert.match(reportMarkdown(report([], { points })), /\["Start", "1", "2", "3"\][^]*line \[3, 2, 1, 0\]/);
  });

  it('leaves out what a rejected attempt did, but for the files that were put back', () => {
    const putBack = { kind: 'put-back', files: ['secret.txt'], ref: 'refs/ralph/kept' };
    const findings = [testsChanged, putBack, { kind: 'suppressions', files: ['a.cs'] }];
    const built = report([
      story('a', { attempts: [attempt({ verdict: rejected('forbidden'), findings }), attempt()] }),
    ]);
    assert.equal(section(built, 'tests-changed'), undefined);
    assert.deepEqual(
      section(built, 'notes').items.map(({ text }) => text),
      ['Put back: secret.txt. What was replaced is kept in refs/ralph/kept'],
    );
  });

  it('names flaky tests, tolerated failures, your files, suppressions and non-null operators', () => {
    const findings = [
      { kind: 'flaky', tests: ['sometimes'] },
      { kind: 'user-files', files: ['mine.txt'] },
      { kind: 'suppressions', files: ['a.cs'] },
      { kind: 'non-null', count: 7 },
    ];
    const text = reportMarkdown(
      report([story('a', { attempts: [attempt({ findings })] })], { tolerated: ['old failure'] }),
    );
    assert.match(text, /Flaky.*sometimes[^]*mine\.txt[^]*a\.cs[^]*added: 7[^]*old failure/);
  });

  it('gives each iteration of a fix loop with the way back to it, and none of the stories', () => {
    const attempts = [attempt({ verdict: rejected('still-red'), problems: 2 })];
    const built = report([story('a')], { kind: 'fix', attempts, outcome: 'cap', branch: 'elsewhere' });
    assert.equal(built.title, 'Fix loop: Stopped at the iteration cap');
    assert.deepEqual(
      built.sections.map(({ kind }) => kind),
      ['iterations'],
    );
    assert.deepEqual(built.sections[0].items[0].commands, ['git restore --source=refs/ralph/r1/1 -- :/']);
    const [{ items }] = report([], { kind: 'fix', attempts, worktree: true }).sections;
    assert.match(items[0].commands[0], /^git -C \/project restore /);
  });

  it('charts only what is known, and thins a long run out to its end', () => {
    const points = Array.from({ length: 1001 }, (_, iteration) => ({ iteration, open: 1000 - iteration }));
    const built = report([], { points });
    assert.equal(built.charts.length, 1);
    assert.ok(built.charts[0].points.length <= 31);
    assert.match(reportMarkdown(built), /```mermaid\nxychart-beta\n[^`]*line \[1000, 966, .*, 0\]\n```/);
  });

  for (const [own, line] of [
    [{ gate: 'green' }, 'green'],
    [{ gate: 'green', tolerated: ['old'] }, 'green, but for the failures that were tolerated'],
    [{ gate: 'green', unverified: true }, undefined],
    [{ gate: 'red' }, undefined],
  ]) {
    it(`says of the final gate ${line ?? 'nothing'} for ${JSON.stringify(own)}`, () => {
      assert.equal(/^- Final gate: (.*)/m.exec(reportMarkdown(report([], own)))?.[1], line);
    });
  }

  it('gives each fact a line', () => {
    assert.match(
      reportMarkdown(report([story('a', { facts: ['One.', 'Two.'] })])),
      /\n {2}- One\.\n {2}- Two\.\n/,
    );
  });

  it('does not show an unknown cost as zero', () => {
    assert.match(reportMarkdown(report([])), /- Cost: Not reported by the agent/);
  });

  it("keeps agents' text as text", () => {
    const title = '<img src=x> [a](http://b) @someone fixes #12\n# Heading \x1b[2J';
    const reason = rejected('blocked', '```\n# Heading').reason;
    const text = reportMarkdown(report([story('a', { title, state: 'parked', evidence: null, reason })]));
    assert.ok(
      text.includes(
        String.raw`\<img src=x\> \[a\](http:&#8203;//b) @&#8203;someone fixes \#&#8203;12 \# Heading**`,
      ),
      text,
    );
    assert.ok(text.includes('  ````text\n  ```\n  # Heading\n  ````'), text);
  });

  it('leaves code spans and names as they are, and escapes a backtick that opens none', () => {
    const facts = ['`_a<b>` and case_sensitive, _not_ ``<i>` \\`<u>`'];
    const text = reportMarkdown(report([story('a', { facts })]));
    assert.ok(text.includes('`_a<b>` and case_sensitive, \\_not\\_ \\`\\`\\<i\\>` \\`\\<u\\>\\`'), text);
  });

  it('has something to say with no run and no plan', () => {
    assert.equal(reportMarkdown(buildReport({ run: null, plan: null, runs: [] })), '# No loop has run yet\n');
  });
});
