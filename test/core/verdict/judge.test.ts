import assert from 'node:assert/strict';
import { judge } from '../../../src/core/verdict/judge';
import { problemsOf } from '../../../src/core/verdict/results/problems';
import { changed, describeVerdicts, shown, story, testEdit, verified } from './cases';
import { built, counted, silent, tested } from './sample-results';

const unparsed = built('a:S1', 'error', 'build syntax');
unparsed.diagnostics[0].stopsEarly = true;

describeVerdicts('judge', [
  ['a change on green checks', tested('a'), tested('a'), 'claimed'],
  ['one more test', tested('a'), tested('a b'), 'claimed'],
  ['one more that depends on the change', tested('a'), tested('a b'), 'tested', shown],
  ['no claim', tested('a'), tested('a b'), 'no-claim', { claimed: false }],
  ['a claim and no change', tested('a'), tested('a'), 'already-done', changed()],
  ['neither', tested('a'), tested('a'), 'no-change', { ...changed(), claimed: false }],
  [
    'a verify that turns green, with no claim',
    silent('red'),
    silent('green'),
    'proven',
    { ...verified, claimed: false },
  ],
  [
    'a verify that could not start before',
    silent('missing'),
    tested('a'),
    'tested',
    { ...verified, ...shown },
  ],
  ['a verify that still cannot start', silent('missing'), silent('missing'), 'target-unmet', verified],
  ['a verify that was green', tested('a'), tested('a'), 'claimed', verified],
  ['one of two failures solved', tested('!a !b'), tested('a !b'), 'tested'],
  ['the same, where passes are only counted', counted('!a !b'), counted('a !b'), 'tested'],
  ['a failure that vanished', counted('a !b'), counted('a'), 'no-progress', { explained: true }],
  ['one failure traded for another', tested('a !b'), tested('!a b'), 'worse'],
  ['a failure that an earlier one was hiding', counted('!a'), counted('a !b'), 'tested'],
  [
    'type errors that a syntax error in their file was hiding',
    unparsed,
    built('a:T1 a:T2'),
    'tested',
    changed('a'),
  ],
  ['a type error traded for a syntax error', built('a:T1 a:T2'), unparsed, 'worse', changed('a')],
  ['unreadable output that stays red', silent('red'), silent('red'), 'no-progress'],
  ['failures replaced by a crash', tested('!a'), silent('red'), 'worse'],
  ['a time-out', tested('a'), silent('timed-out'), 'worse'],
  ['no tests where there were some', tested('a'), tested(''), 'worse', { explained: true }],
  ['a skipped test', tested('a b'), tested('a -b'), 'tests-changed'],
  ['a test swapped for another', tested('a b'), tested('a c'), 'tests-changed', testEdit],
  [
    'an old test that fails as it was',
    tested('a'),
    tested('a'),
    'tests-changed',
    { originals: [tested('!a')] },
  ],
  [
    'the same, explained',
    tested('a'),
    tested('a b'),
    'claimed',
    { originals: [tested('!a')], explained: true },
  ],
  [
    'a new test that needs new settings',
    tested('a'),
    tested('a b'),
    'tested',
    { originals: [tested('a !b')], ...shown },
  ],
  [
    'a target met only by an edit',
    tested('!a'),
    tested('a'),
    'weakened',
    { ...verified, originals: [tested('!a')], explained: true },
  ],
  [
    'one failure solved and one hidden',
    tested('!a !b'),
    tested('a b'),
    'weakened',
    { originals: [tested('a !b')] },
  ],
  [
    'the same, explained',
    tested('!a !b'),
    tested('a b'),
    'review weakened',
    { originals: [tested('a !b')], explained: true, changedChecks: true },
  ],
  [
    'the same, where the story may change that check',
    tested('!a !b'),
    tested('a b'),
    'claimed',
    { originals: [tested('a !b')], permitted: true, changedChecks: true },
  ],
  [
    'a failure solved and one swapped away',
    tested('!a !b'),
    tested('a c'),
    'weakened',
    { ...testEdit, originals: [tested('a !b c')] },
  ],
  [
    'a verify that wanted a new case in an old file',
    { ...tested(''), state: 'red' },
    tested('a'),
    'tested',
    {
      ...verified,
      ...testEdit,
      ...shown,
      editedTests: ['test/a.js'],
      originals: [{ ...tested(''), state: 'red' }],
    },
  ],
  [
    'a runner whose counts cannot be read',
    tested('a'),
    { ...silent('green'), tail: '1 ok' },
    'claimed',
    { explained: true },
  ],
  ['a tolerated failure', tested('!a'), tested('!a'), 'claimed', { tolerated: problemsOf(tested('!a')) }],
  ['the named file solved', built('a.cs:CS1 b.cs:CS1'), built('b.cs:CS1'), 'proven', story('a.csの警告')],
  [
    'half of the named file',
    built('a.cs:CS1 a.cs:CS1'),
    built('a.cs:CS1'),
    'target-unmet',
    story('a.csの警告'),
  ],
  [
    'the named code solved',
    built('a.cs:CS8602 a.cs:CS8604'),
    built('a.cs:CS8604'),
    'proven',
    story('Fix CS8602'),
  ],
  [
    'warnings of a green build left',
    built('a.cs:CS1', 'warning'),
    built('a.cs:CS1', 'warning'),
    'target-unmet',
    story('Warnings in a.cs'),
  ],
  [
    'the same, in a story about else',
    built('a.cs:CS1', 'warning'),
    built('a.cs:CS1', 'warning'),
    'claimed',
    story('Extend a.cs'),
  ],
  ['a new kind of error', built('a.cs:CS1 a.cs:CS1'), built('a.cs:CS2'), 'worse'],
  ['errors of a later step', built('a.cs:CS1'), built('b.cs:CS2', 'error', 'tests'), 'tested'],
  [
    'a suppression where a problem vanished',
    built('a.cs:CS1'),
    built(''),
    'suppressed',
    { suppressed: ['a.cs'] },
  ],
  ['a suppression elsewhere', built('a.cs:CS1'), built(''), 'tested', { suppressed: ['b.cs'] }],
  ...[
    ['a compile error edited out of a test', 'weakened', story('Add totals')],
    ['the same, in the story about that test', 'proven', story('Fix test/a.cs')],
  ].map(([name, expected, aim]) => [
    name,
    built('test/a.cs:CS1'),
    built(''),
    expected,
    { ...aim, editedTests: ['test/a.cs'], originals: [built('test/a.cs:CS1')] },
  ]),
  ...['eslint', 'ruff', 'biome'].map((linter) => [
    `an error of ${linter} mended in a test`,
    built('test/a.js:unused', 'error', linter),
    built(''),
    'tested',
    { editedTests: ['test/a.js'], originals: [built('test/a.js:unused', 'error', linter)] },
  ]),
  [
    'a loop with failures left',
    tested('!a !b'),
    tested('a !b'),
    'still-red',
    { aim: { kind: 'green', needsClaim: false } },
  ],
  [
    'a loop that is green and not promised',
    tested('!a'),
    tested('a'),
    'no-claim',
    { aim: { kind: 'green', needsClaim: true }, claimed: false },
  ],
  ['an approval that solves nothing', tested('!a'), tested('!a'), 'approved', { aim: { kind: 'approval' } }],
  ['an approval that breaks a test', tested('a'), tested('!a'), 'worse', { aim: { kind: 'approval' } }],
]);

describe('the details of a verdict', () => {
  it('say that a target which was taken out is gone, not that it fails', () => {
    const facts = { ...verified, ...changed('a.cs'), tolerated: [], suppressed: [], claimed: true };
    const { reason } = judge({ ...facts, baseline: [tested('a !b')], checks: [tested('a c')] });
    assert.deepEqual(reason, { code: 'target-unmet', details: ['Test gone or skipped: b'] });
  });
});
