import { describeVerdicts, story, testEdit, verified } from './cases';
import { built, silent, tested } from './sample-results';

const edited = (...originals) => ({ ...testEdit, editedTests: ['test/a.js'], originals });
const warned = (file) => built(`${file}:W1`, 'warning');
const warnings = story('Fix the warnings in a.js');

describeVerdicts('problems that a change to the checks may only hide', [
  [
    'the only failure edited away, and explained',
    tested('!a'),
    tested('a'),
    'weakened',
    { ...edited(tested('!a')), explained: true },
  ],
  [
    'a warning in the edited test',
    warned('test/a.js'),
    built(''),
    'proven',
    { ...warnings, ...edited(warned('test/a.js')) },
  ],
  [
    'a warning in another file',
    warned('src/a.js'),
    built(''),
    'weakened',
    { ...warnings, ...edited(warned('src/a.js')) },
  ],
  [
    'an unreadable failure edited away',
    silent('red'),
    silent('green'),
    'weakened',
    { ...verified, ...edited(silent('red')) },
  ],
  [
    'the same, where the verify looked for the new case',
    silent('red'),
    silent('green'),
    'claimed',
    { ...verified, ...edited(silent('red')), foundNewCase: ['test'] },
  ],
  [
    'a suppression beside a problem that still shows as a warning',
    built('a.cs:CS1'),
    built('a.cs:CS1', 'warning'),
    'tested',
    { suppressed: ['a.cs'] },
  ],
]);
