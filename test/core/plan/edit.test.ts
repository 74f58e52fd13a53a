import assert from 'node:assert/strict';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { addStories, createPlan, reorder, setDone } from '../../../src/core/plan/edit';
import { inOrder } from '../../../src/core/plan/pick';
import { parsePlan } from '../../../src/core/plan/read';
import { decodeText } from '../../../src/core/text/decode';

const parse = (file, content) => parsePlan(file, Buffer.from(content));
let copies = 0;
/** Under a new name, so that the answer is not a remembered one. */
const afresh = (plan) => parsePlan(`${copies++}${plan.file}`, plan.bytes);
const content = (stories) => JSON.parse(JSON.stringify(stories.map((story) => ({ ...story, line: 0 }))));
const ids = (stories) => stories.map(({ id }) => id);

const text = fc
  .string({ unit: fc.constantFrom(...'ab 表😀"\\:#-[]\n'), maxLength: 8 })
  .map((tail) => `T${tail}.`);
const markers = [
  {},
  { passes: false },
  { Passes: 'True' },
  { tested: 0 },
  { completed: null },
  { status: 'in_progress' },
];
markers.push({ status: { state: 'done' } }, { status: 'todo', passes: true });
const stories = fc
  .constantFrom([undefined], [1, 2, 3, 7], [undefined, 0, 'P2', 'low'], ['high', 'medium', 'low'])
  .chain((priorities) =>
    fc.array(fc.tuple(text, fc.constantFrom(...markers), fc.constantFrom(...priorities), text), {
      minLength: 1,
      maxLength: 5,
    }),
  )
  .map((rows) =>
    rows.map(([title, marker, priority, notes], id) => ({
      id,
      title,
      ...structuredClone(marker),
      priority,
      notes,
    })),
  );
const checklist = (list, gap) =>
  list
    .map(
      ({ id, title, passes }) => `${gap}- [${passes ? 'X' : '-'}] S-${id}: ${title.replaceAll('\n', '\n  ')}`,
    )
    .join('\n');
const syntaxes = [
  ['a.json', (list) => JSON.stringify(list)],
  ['a.json', (list) => `// plan\n${JSON.stringify({ userStories: list }, null, '\t')}\n`],
  ['a.json', (list) => JSON.stringify({ phases: list.map((story) => ({ tasks: [story] })) }, null, 2)],
  ['a.yaml', (tasks) => stringify({ tasks, after: 1 }, { nullStr: '' })],
  ['a.yaml', (list) => stringify(list).trimEnd()],
  [
    'a.yaml',
    (tasks) =>
      stringify(
        { tasks },
        { collectionStyle: 'flow', defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' },
      ),
  ],
  ['a.md', (list) => checklist(list, '')],
  ['a.md', (list) => `${checklist(list, '## Phase\n\n')}\n`],
];
const savings = [
  (plain) => Buffer.from(plain),
  (plain) => Buffer.from(`\ufeff${plain.replaceAll('\n', '\r\n')}`),
  (plain) => Buffer.from(`\ufeff${plain}`, 'utf16le').swap16(),
];
const plans = fc
  .tuple(stories, fc.constantFrom(...syntaxes), fc.constantFrom(...savings))
  .map(([list, [file, write], save]) => parsePlan(file, save(write(list))));
const SEEDED = { seed: 1, numRuns: 300 };

/** What `after` has in the one stretch where it differs from `before`, and what stood there. */
function difference(before, after) {
  let [head, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [before, after].map((side) => side.slice(head, side.length - tail));
}

describe('setDone', () => {
  for (const [file, before, after] of [
    ['a.json', '[{"id":1,"title":"A","passes":"False"}]', '[{"id":1,"title":"A","passes":"True"}]'],
    [
      'a.json',
      '[{\r\n\t"id": 1,\r\n\t"title": "A"\r\n}]',
      '[{\r\n\t"id": 1,\r\n\t"passes": true,\r\n\t"title": "A"\r\n}]',
    ],
    ['a.yaml', "- id: 1\n  name: A\n  status: 'OPEN' # c", "- id: 1\n  name: A\n  status: 'DONE' # c"],
    [
      'a.yaml',
      '- {id: 1, name: A, status: todo}\n- {name: B, status: complete}',
      '- {id: 1, name: A, status: complete}\n- {name: B, status: complete}',
    ],
    ['a.yaml', '- id: 1\n  name: A\n  passes: # c\n', '- id: 1\n  name: A\n  passes: true # c\n'],
    [
      'a.yaml',
      'b: &b {passes: false}\ntasks:\n- <<: *b\n  name: A\n',
      'b: &b {passes: false}\ntasks:\n- <<: *b\n  name: A\n  passes: true\n',
    ],
    ['a.md', '* [-] A\n  - [ ] B', '* [x] A\n  - [ ] B'],
  ]) {
    it(`marks ${JSON.stringify(before)}`, () => {
      const plan = parse(file, before);
      assert.equal(setDone(plan, plan.stories[0].id, true).bytes.toString(), after);
    });
  }

  it('closes and opens boxes that hold nothing', () => {
    const plan = setDone(setDone(parse('a.md', '- [] A-1: a\n- [] A-2: b'), 'A-1', true), 'A-2', true);
    assert.equal(setDone(plan, 'A-1', false).bytes.toString(), '- [ ] A-1: a\n- [x] A-2: b');
  });

  it('keeps Shift-JIS, whose second bytes look like backslashes', () => {
    const file = (flag) => Buffer.from(`[{"id":1,"title":"\x82\xcc\x95\x5c","passes":${flag}}]`, 'latin1');
    const plan = setDone(parse('a.json', file(false)), '1', true);
    assert.deepEqual([plan.stories[0].title, plan.bytes], ['の表', file(true)]);
  });

  it('refuses a marker that another story shares, and an unknown id', () => {
    const plan = parse('a.yaml', '- {id: a, name: A, passes: &p false}\n- {id: b, name: B, passes: *p}');
    assert.throws(() => setDone(plan, 'a', true), /on its own/);
    assert.throws(() => setDone(plan, 'c', true), /no story c/);
  });

  it('changes only that marker, in any plan and any number of times', () => {
    fc.assert(
      fc.property(plans, fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), (first, picks) => {
        let plan = first;
        for (const pick of picks) {
          const { id, done } = plan.stories[pick % plan.stories.length];
          const next = setDone(plan, id, !done);
          const wanted = plan.stories.map((story) => (story.id === id ? { ...story, done: !done } : story));
          assert.deepEqual(content(next.stories), content(wanted));
          assert.deepEqual({ ...afresh(next), file: next.file }, next);
          const [removed, added] = difference(decodeText(plan.bytes), decodeText(next.bytes));
          assert.match(removed, /^[\w -]{0,11}$/);
          assert.ok(added.replace(/\s/g, '').length <= '"status":{"state":"done"},'.length, added);
          plan = next;
        }
      }),
      SEEDED,
    );
  });
});

describe('adding stories', () => {
  const full = {
    id: 'n',
    title: 'New --> 表',
    description: 'Why',
    criteria: ['x'],
    verify: [{ run: 'a --> "b"' }],
    mayChange: ['test/**'],
    model: 'm',
    issue: 7,
  };

  it("uses the file's own keys and words", () => {
    const plan = parse(
      'a.yaml',
      'tasks:\n- id: 1\n  name: A\n  steps: [a]\n  priority: High\n  status: pending\nend: 1\n',
    );
    const { bytes } = addStories(plan, [{ id: '2', title: 'B', criteria: ['b'], priority: 9 }]);
    assert.match(
      bytes.toString(),
      /pending\n- id: 2\n {2}name: B\n {2}steps:\n {4}- b\n {2}priority: Low\n {2}status: pending\nend/,
    );
  });

  it('refuses an id that is taken', () => {
    assert.throws(() => addStories(createPlan('a.json', [full]), [full]), /used twice/);
  });

  for (const file of ['a.json', 'a.yaml', 'a.md']) {
    it(`creates ${file}`, () => {
      const expected = { ...full, priority: Infinity, dependsOn: [], done: false };
      assert.deepEqual(content(createPlan(file, [full]).stories), content([expected]));
    });
  }

  it('only ever inserts text', () => {
    fc.assert(
      fc.property(plans, (plan) => {
        const added = { ...full, dependsOn: [plan.stories[0].id] };
        const next = addStories(plan, [added]);
        assert.deepEqual(
          content(next.stories),
          content([...plan.stories, { ...added, priority: Infinity, done: false }]),
        );
        assert.equal(difference(decodeText(plan.bytes), decodeText(next.bytes))[0], '');
      }),
      SEEDED,
    );
  });
});

describe('reorder', () => {
  it('changes one number where that is enough', () => {
    const plan = createPlan(
      'a.json',
      [...'abcd'].map((id, index) => ({ id, title: id, priority: index + 1 })),
    );
    const priorities = ([id, onto]) => reorder(plan, id, onto).stories.map(({ priority }) => priority);
    assert.deepEqual(['da', 'db', 'ad'].map(priorities), [
      [1, 2, 3, 0],
      [1, 2, 3, 1],
      [5, 2, 3, 4],
    ]);
  });

  it('leaves the other stories of a checklist under their headings', () => {
    const plan = parse('a.md', '# 1\n- [ ] A-1: a\n  more\n- [ ] A-2: b\n# 2\n- [ ] A-3: c\n');
    assert.equal(
      reorder(plan, 'A-1', 'A-3').bytes.toString(),
      '# 1\n- [ ] A-2: b\n# 2\n- [ ] A-3: c\n- [ ] A-1: a\n  more\n',
    );
  });

  it('moves any story to any place in any plan, and changes nothing else', () => {
    const rest = (plan) =>
      new Map(plan.stories.map((story) => [story.id, { ...story, line: 0, priority: 0 }]));
    fc.assert(
      fc.property(plans, fc.nat(), fc.nat(), (plan, ...places) => {
        const order = ids(inOrder(plan.stories));
        const [from, to] = places.map((place) => place % order.length);
        const next = reorder(plan, order[from], order[to]);
        assert.deepEqual(ids(inOrder(next.stories)), order.toSpliced(from, 1).toSpliced(to, 0, order[from]));
        assert.deepEqual(rest(next), rest(plan));
      }),
      SEEDED,
    );
  });
});
