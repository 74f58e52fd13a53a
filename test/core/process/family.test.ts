import assert from 'node:assert/strict';
import { familyOf, withoutLineOf } from '../../../src/core/process/tree/family';

const row = (pid, rest = {}) => ({ pid, parent: 1, leader: 1, started: 100, tagged: false, ...rest });
const pids = (rows) => rows.map(({ pid }) => pid).sort();
const [living, dead] = [false, true].map((exited) => ({ pid: 10, exited }));

describe('familyOf', () => {
  for (const [what, listed, founder, expected, known = []] of [
    [
      'descendants',
      [row(12, { parent: 11 }), row(11, { parent: 10 }), row(10), row(13)],
      living,
      [10, 11, 12],
    ],
    ['orphans of the founder', [row(11, { leader: 10 }), row(12)], dead, [11]],
    ["a tagged process's session", [row(11, { tagged: true }), row(12, { leader: 11 })], undefined, [11, 12]],
    ['one that was seen before', [row(11)], dead, [11], [[11, 100]]],
    ['nothing by a known pid that was reused', [row(11, { started: 200 })], dead, [], [[11, 100]]],
    ["nothing by the founder's pid once reused", [row(10), row(11, { parent: 10, leader: 10 })], dead, []],
    [
      'an orphan older than the new holder of that pid',
      [row(10), row(11, { leader: 10, started: 50 })],
      dead,
      [11],
    ],
    [
      "a crashed runner's child, and that one's",
      [row(10), row(11, { leader: 10 })],
      { ...dead, bornBy: 100 },
      [10, 11],
    ],
    ['no later holder of that pid', [row(10), row(11, { leader: 10 })], { ...dead, bornBy: 99 }, []],
    ['no orphan born after the pid was freed', [row(11, { leader: 10 })], { ...dead, freed: 99 }, []],
    [
      'no child older than its parent',
      [row(11, { tagged: true }), row(12, { parent: 11, started: 9 })],
      dead,
      [11],
    ],
  ]) {
    it(`finds ${what}`, () => assert.deepEqual(pids(familyOf(listed, new Map(known), founder)), expected));
  }
});

describe('withoutLineOf', () => {
  it('spares a process and its ancestors, even where reused pids form a ring', () => {
    const listed = [
      row(2, { parent: 3 }),
      row(3, { parent: 2 }),
      row(4, { parent: 3 }),
      row(5, { parent: 4 }),
    ];
    assert.deepEqual(pids(withoutLineOf(4, listed)), [5]);
  });
});
