import { describeVerdicts, story, verified } from '../cases';
import { built, inFile, tested } from '../sample-results';

const unloaded = inFile('b.js', tested('a !b.js'));
const demoted = {
  ...built('b.cs:CS1'),
  diagnostics: [...built('a.cs:CS1', 'warning').diagnostics, ...built('b.cs:CS1').diagnostics],
};

describeVerdicts('what is solved', [
  ['an error that is now a warning of a red build', built('a.cs:CS1 b.cs:CS1'), demoted, 'no-progress'],
  ['a failing test that gave way to another', tested('a !b'), tested('a c'), 'no-progress'],
  ['the same, under a verify', tested('a !b'), tested('a c'), 'target-unmet', verified],
  ['a file that loads at last', unloaded, tested('a b'), 'tested'],
  ['a file that would not load, and is gone', unloaded, tested('a'), 'no-progress', { explained: true }],
  [
    'a verify with a failure that the first was hiding',
    tested('!a'),
    tested('a !b'),
    'target-unmet',
    verified,
  ],
  [
    'two of three problems with one code',
    built('a.cs:CS1 a.cs:CS1 a.cs:CS1'),
    built('a.cs:CS1'),
    'target-unmet',
    story('Fix a.cs'),
  ],
]);
