import { describeVerdicts, story, verified } from './cases';
import { built, silent, tested } from './sample-results';

const unclaimed = { claimed: false };
const loop = { aim: { kind: 'green', needsClaim: true } };
const run = 'run test/b.js';

describeVerdicts('the evidence, and when a claim is needed', [
  [
    'a named file solved, with no claim',
    built('a.cs:CS1'),
    built(''),
    'no-claim',
    { ...story('Fix a.cs'), ...unclaimed },
  ],
  [
    'a named file deleted',
    built('a.cs:CS1'),
    built(''),
    'target-deleted',
    { ...story('Fix a.cs'), changes: [{ path: 'a.cs', kind: 'deleted' }] },
  ],
  ['fewer problems, with no claim', tested('!a'), tested('a'), 'no-claim', unclaimed],
  [
    'a verify that the agent wrote, with no claim',
    silent('missing'),
    tested('a'),
    'no-claim',
    { ...verified, ...unclaimed },
  ],
  [
    'a verify that was green, with no claim',
    tested('a'),
    tested('a'),
    'no-claim',
    { ...verified, ...unclaimed },
  ],
  [
    'a verify that names a new test',
    silent('red', run),
    silent('green', run),
    'claimed',
    { ...story('Work', [run]), changes: [{ path: 'test/b.js', kind: 'added' }] },
  ],
  ...[
    ['make check', 'proven', {}],
    ['make check', 'no-claim', unclaimed],
    ['grep -q b README.md', 'claimed', {}],
  ].map(([other, expected, more]) => [
    `the same, beside "${other}", which the agent did not write`,
    [silent('red', run), silent('red', other)],
    [silent('green', run), silent('green', other)],
    expected,
    { ...story('Work', [run, other]), changes: [{ path: 'test/b.js', kind: 'added' }], ...more },
  ]),
  [
    'a verify whose script the story is about',
    silent('red'),
    silent('green'),
    'tested',
    { ...verified, editedOwnCheck: true },
  ],
  ['a loop on checks that were green', tested('a'), tested('a'), 'claimed', loop],
  ['a loop that turns them green', tested('!a'), tested('a'), 'proven', loop],
]);
