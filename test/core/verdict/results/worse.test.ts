import { describeVerdicts, story } from '../cases';
import { built, counted, inFile, silent, tested } from '../sample-results';

const strict = (found) => ({ ...built(found, 'warning'), state: 'red' });
const both = (first, second) => ({ ...first, diagnostics: [...first.diagnostics, ...second.diagnostics] });

describeVerdicts('what is worse', [
  ['a new verifier that is red', tested('a'), [tested('a'), silent('red', 'lint')], 'worse'],
  ['a new verifier that is green', tested('a'), [tested('a'), silent('green', 'lint')], 'claimed'],
  [
    'a runner that says only "ok"',
    tested('a'),
    { ...silent('green'), tail: '> test\nok' },
    'worse',
    { explained: true },
  ],
  ['a green build that warnings turn red', built(''), strict('b.cs:CS1'), 'worse'],
  ['an unreadable failure that now hangs', silent('red'), silent('timed-out'), 'worse'],
  ['a hang that was there before', silent('timed-out'), silent('timed-out'), 'no-progress'],
  [
    'one failure traded for another, where passes are only counted',
    counted('a !b'),
    counted('!a b'),
    'worse',
  ],
  ['a new failure, though no more tests are reached', tested('!a !b'), tested('a !c'), 'worse'],
  ['a new failure, with nothing solved', tested('!a'), tested('!a !b'), 'worse'],
  ['a test that passed, among newly reached ones', tested('a !b'), tested('!a b c'), 'worse'],
  [
    "a failure in the agent's own new file",
    tested('!a'),
    inFile('test/new.js', tested('a !b')),
    'worse',
    { changes: [{ path: 'test/new.js', kind: 'added' }] },
  ],
  ['more of the same in a changed file', built('a.cs:CS1 b.cs:CS1'), built('a.cs:CS1 a.cs:CS1'), 'worse'],
  ['more of the same in another file', built('a.cs:CS1 b.cs:CS1'), built('b.cs:CS1 b.cs:CS1'), 'tested'],
  [
    'more warnings, where they fail the build',
    strict('a.cs:CS1 b.cs:CS1'),
    strict('a.cs:CS1 a.cs:CS1'),
    'worse',
  ],
  [
    'more warnings, in a story about them',
    built('b.cs:CS1', 'warning'),
    built('a.cs:CS1', 'warning'),
    'worse',
    story('Warnings in b.cs'),
  ],
  [
    'errors of another step, while the first still fails',
    built('a.cs:CS1 a.cs:CS1'),
    both(built('a.cs:CS1'), built('b.cs:CS2', 'error', 'tests')),
    'worse',
  ],
]);
