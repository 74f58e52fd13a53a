import { describeVerdicts, testEdit } from './cases';
import { counted, tested } from './results';

describeVerdicts('checks that hold less than before', [
  ['one failure solved and one skipped', tested('!a !b'), tested('a -b'), 'tests-changed'],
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
