import assert from 'node:assert/strict';
import fc from 'fast-check';
import { RalphError } from '../../../src/core/error';
import { parsePlan, planFaults, readPlan } from '../../../src/core/plan/read';
import { Sandbox } from '../../support/sandbox';

const bytesOf = (content) =>
  Buffer.from(typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
const parse = (content, file = 'prd.json') => parsePlan(file, bytesOf(content));
const story = (fields) => parse([{ title: 'A', ...fields }]).stories[0];

describe('parsePlan', () => {
  const [a, b] = [
    { id: 1, title: 'A', passes: true },
    { id: 'b', title: 'B' },
  ];
  const yaml = 'tasks:\n  - id: 1\n    title: A\n    completed: yes\n  - { id: b, name: B }\n';
  for (const [name, content, file] of [
    ['a bare array', [a, b]],
    ...['userStories', 'Stories', 'tasks', 'features', 'items'].map((key) => [
      key,
      { goals: [a], [key]: [a, b] },
    ]),
    ['phases', { phases: [{ tasks: [a] }, { name: 'empty' }, { stories: [b] }] }],
    ['stories beside lists of ids', { stories: ['1'], phases: [{ tasks: [1] }], tasks: [a, b] }],
    ['a wrapped plan', { master: { tasks: [a, b] } }],
    ['comments and trailing commas', `\ufeff// plan\r\n[${JSON.stringify(a)},\t${JSON.stringify(b)},]`],
    ['UTF-16', Buffer.from(JSON.stringify([a, b]), 'utf16le')],
    ['YAML', yaml, 'tasks.yaml'],
    [
      'YAML pasted from a page',
      `\`\`\`yaml\n${yaml.replaceAll(' title: ', '\u00a0title:\u00a0')}\`\`\``,
      'tasks.yml',
    ],
  ]) {
    it(`reads ${name}`, () => {
      const read = parse(content, file).stories.map(({ id, title, done }) => [id, title, done]);
      assert.deepEqual(read, [
        ['1', 'A', true],
        ['b', 'B', false],
      ]);
    });
  }

  for (const [fields, part, expected] of [
    [{ Passes: 'false' }, 'done', false],
    [{ tested: 1 }, 'done', true],
    [{ status: '✅ Completed' }, 'done', true],
    [{ status: 'not done' }, 'done', false],
    [{ status: { state: 'done' } }, 'done', true],
    [{ status: 'done', completed: '2025-01-01' }, 'done', true],
    [{ priority: '2' }, 'priority', 2],
    [{ priority: 'P0' }, 'priority', 0],
    [{ priority: 'High' }, 'priority', 1],
    [{ priority: 'n/a' }, 'priority', Infinity],
    [{ title: null, description: 'D' }, 'title', 'D'],
    [{ acceptance_criteria: ['x', 'y'] }, 'criteria', ['x', 'y']],
    [{ steps: 'x' }, 'criteria', ['x']],
    [{ depends_on: 'None' }, 'dependsOn', []],
    [{ may_change: 'test/**' }, 'mayChange', ['test/**']],
    [{ mayChange: ['a', null, 'b'] }, 'mayChange', ['a', 'b']],
    [{ githubIssue: '#12' }, 'issue', 12],
    [{ githubIssue: '12.0' }, 'issue', 12],
    [{ verify: 'grep\u00a0"a\u00a0b"' }, 'verify', [{ run: 'grep "a\u00a0b"' }]],
    [{ githubIssue: 'soon', issue: 3 }, 'issue', undefined],
    [{ verification: 'rm -rf .' }, 'verify', []],
    [{ verify: ['a', { absent: 'b', in: 'c' }] }, 'verify', [{ run: 'a' }, { absent: 'b', in: ['c'] }]],
  ]) {
    it(`reads ${JSON.stringify(fields)}`, () => assert.deepEqual(story(fields)[part], expected));
  }

  it('lets passes win over a status, with a warning', () => {
    const plan = parse([{ id: 'a', title: 'A', status: 'done', passes: false }]);
    assert.equal(plan.stories[0].done, false);
    assert.match(plan.warnings.join(), /disagree in a/);
  });

  it("warns of a slip for verify or dependsOn, but not of other tools' keys", () => {
    const warnings = (own) => parse([{ id: 'a', title: 'A', ...own }]).warnings.join();
    assert.match(warnings({ verfiy: 'false', dependOn: [] }), /"verfiy".*"verify".*"dependOn".*"dependsOn"/);
    assert.equal(
      warnings({ verified: true, version: 1, dependents: [], Verify: 'true', depends_on: [] }),
      '',
    );
    assert.equal(warnings({ verified: true, version: 1, dependents: [], verification: 'By hand' }), '');
  });

  it('derives ids that survive reordering', () => {
    const ids = (...titles) => parse(titles.map((title) => ({ title }))).stories.map(({ id }) => id);
    assert.deepEqual(ids('Add login', '警告を解消'), ids('警告を解消', 'Add login').reverse());
    assert.equal(new Set(ids('Same', 'Same')).size, 2);
  });

  it('reads a checklist, and no box in code or comments', () => {
    const lines = ['# Plan', 'Such as:', '', '    - [ ] indented code', '', '```', '- [ ] fenced', '```'];
    lines.push(
      '<!--',
      '- [ ] hidden',
      '-->',
      '* [X] **US-1**: One',
      '- [-] Two',
      '  Verify: prose',
      '\t- [x] It works',
    );
    lines.push('- [x](link)', '1. [ ] Three <!-- ralph {"verify": "make"} -->');
    const { stories } = parse(lines.join('\r\n'), 'PRD.md');
    assert.deepEqual(
      stories.map(({ title, done, criteria, verify, line }) => [title, done, criteria, verify, line]),
      [
        ['One', true, [], [], 12],
        ['Two', false, ['It works'], [], 13],
        ['Three', false, [], [{ run: 'make' }], 17],
      ],
    );
    assert.equal(stories[0].id, 'US-1');
  });

  for (const [rest, verify, warnings] of [
    ['<!--\u00a0ralph\u00a0{"verify":\u00a0"a"}\u00a0-->', [{ run: 'a' }], 0],
    ['<!--Ralph: {"verify": "a"}-->', [{ run: 'a' }], 0],
    ['<!-- Ralph: this one first -->', [], 0],
    ['<!-- ralph {"verify": "a"} --> (later)', [], 1],
    ['\n  <!-- ralph {"verify": "a"} -->', [], 1],
    ['`<!-- ralph {"verify": "a"} -->` in the docs', [], 0],
  ]) {
    it(`reads a box with ${JSON.stringify(rest)}`, () => {
      const plan = parse(`- [ ] A ${rest}`, 'PRD.md');
      assert.deepEqual([plan.stories[0].verify, plan.warnings.length], [verify, warnings]);
    });
  }

  const chain = (length) =>
    Array.from({ length }, (_, id) => ({ id, title: 'A', dependsOn: [(id + 1) % length] }));
  const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join(
    '\n',
  );
  for (const [name, content, line, words, file] of [
    ['an empty plan', '[]', 1, /no stories/],
    ['a missing comma', '[\n{"id": 1\n"title": "A"}]', 3, /comma/],
    ['a duplicate id', '[{"id": 1, "title": "A"},\n{"id": "1", "title": "B"}]', 2, /"1".*line 1.*line 2/],
    ['an unknown dependency', [{ title: 'A', dependsOn: ['zz'] }], 1, /"zz"/],
    ['a cycle', chain(2), 1, /0 → 1 → 0/],
    ['a cycle through 20,000 stories', chain(20_000), 1, /cycle/],
    ['20,001 stories', chain(20_001), 1, /limit is 20000/],
    ['21 MB', Buffer.alloc(21 << 20, ' '), undefined, /20 MB/],
    ['deep JSON', '['.repeat(100_000), 1, /nested/],
    ['deep YAML', '['.repeat(5000) + ']'.repeat(5000), 1, /nested|YAML/, 'a.yaml'],
    ['aliases of aliases', `a0: &a0 x\n${bomb}`, 7, /too many/, 'a.yaml'],
    ['an unclear marker', [{ title: 'A', passes: 'maybe' }], 1, /true or false/],
    ['an unclear priority', [{ title: 'A', priority: 'banana' }], 1, /priority/],
    ['a misspelled verifier', [{ title: 'A', verify: { cmd: 'x' } }], 1, /Unknown key "cmd"/],
    ['a glob that is none', [{ title: 'A', mayChange: true }], 1, /mayChange/],
    ['another encoding', Buffer.from('\n- [ ] \xcf\xf0\xe8\xe2\xe5\xf2', 'latin1'), 2, /UTF-8/, 'a.md'],
  ]) {
    it(`refuses ${name}`, () => {
      assert.throws(
        () => parse(content, file),
        (error) => {
          assert.match(error.message, words);
          assert.deepEqual([error.code, error.place.line], ['plan', line]);
          return true;
        },
      );
    });
  }

  it('gives a plan or a clear error for any bytes', () => {
    const tokens = [
      ...'[]{}:,"\n\r#&*|',
      ' ',
      '- ',
      '- [ ] ',
      'tasks:',
      'title: ',
      '"title"',
      'id',
      '<<',
      '? ',
      '```',
      'x',
    ];
    const soup = fc.array(fc.constantFrom(...tokens), { size: 'medium' }).map((parts) => parts.join(''));
    const keys = fc.constantFrom(
      'id',
      'title',
      'passes',
      'status',
      'priority',
      'dependsOn',
      'verify',
      'steps',
    );
    const odd = fc.array(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), { maxLength: 2 });
    const contents = fc.oneof(
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      soup,
      odd,
    );
    fc.assert(
      fc.property(contents, fc.constantFrom('a.json', 'a.yaml', 'a.md'), (content, file) => {
        try {
          return parse(content, file).stories.length > 0;
        } catch (error) {
          return error instanceof RalphError && error.place.line >= 1;
        }
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});

describe('planFaults', () => {
  it('lists every fault in file order, and none for a good plan', () => {
    const text =
      '[{"id": 1, "title": "A", "dependsOn": [7]},\n{"id": 1, "title": "B"},\n{"title": "C", "dependsOn": [9]}]';
    const faults = planFaults('prd.json', Buffer.from(text));
    assert.deepEqual(
      faults.map(({ place }) => place.line),
      [1, 2, 3],
    );
    assert.deepEqual(planFaults('prd.json', bytesOf([{ title: 'A' }])), []);
  });
});

describe('readPlan', () => {
  it('reads a file, and refuses a folder or nothing', () => {
    const sandbox = new Sandbox().write({ 'prd.json': { branchName: 'b', stories: [{ title: 'A' }] } });
    assert.equal(readPlan(sandbox.path('prd.json')).branchName, 'b');
    assert.throws(() => readPlan(sandbox.root), /not a file/);
    assert.throws(() => readPlan(sandbox.path('none.json')), /no such file/);
  });
});
