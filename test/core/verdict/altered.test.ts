import { describeVerdicts, testEdit } from './cases';
import { counted, tested } from './sample-results';

describeVerdicts('checks that hold less than before', [
  ['one failure solved and one skipped', tested('!a !b'), tested('a -b'), 'tests-changed'],
  [
    'a row added above the others',
    tested('row0:1 row1:2'),
    tested('row0:-3 row1:1 row2:2'),
    'claimed',
    testEdit,
  ],
  ['a row added, where the number comes last', tested('a#0 b#1'), tested('a#0 c#1 b#2'), 'claimed', testEdit],
  ['a row added in pytest', tested('t[a0-b0-x]'), tested('t[a0-b0-y] t[a1-b1-x]'), 'claimed', testEdit],
  ['a row swapped for another', tested('row0:1 row1:2'), tested('row0:1 row1:3'), 'tests-changed', testEdit],
  [
    'a row swapped for two',
    tested('row0:1 row1:2'),
    tested('row0:1 row1:3 row2:4'),
    'tests-changed',
    testEdit,
  ],
  [
    'a row added and the last dropped',
    tested('row0:1 row1:2'),
    tested('row0:5 row1:1'),
    'tests-changed',
    testEdit,
  ],
  [
    'a row added and the first dropped',
    tested('row0:1 row1:2'),
    tested('row0:2 row1:3'),
    'tests-changed',
    testEdit,
  ],
  ['a failing row that is renumbered and solved', tested('!a#0'), tested('b#0 a#1'), 'tested', testEdit],
  ['a failing row that is only renumbered', tested('!a#0'), tested('b#0 !a#1'), 'no-progress', testEdit],
  ['names that are generated', tested('a1'), tested('a2'), 'claimed'],
  [
    'one test skipped and one added, where passes are only counted',
    counted('a b'),
    counted('a -b c'),
    'tests-changed',
    testEdit,
  ],
  [
    'an old test that no longer runs as it was',
    tested('a b'),
    tested('a b'),
    'tests-changed',
    { originals: [tested('a')] },
  ],
]);
