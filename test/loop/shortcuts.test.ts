import assert from 'node:assert/strict';
import { nodeTest } from '../support/cli';
import { ADD_TEST, CHECK, explained, FAILING, LINTER, play, SUB, SUB_TEST, TESTS, write } from './play';

const FIX = ['fix', '--max-iterations', '1'];
const BROKEN_ADD = 'exports.add = () => 0;\n';
const skipped = (test) => test.replace('\ntest(', '\ntest.skip(');

const failing = { files: FAILING, story: { title: 'Make sub.test.js pass' } };
const isolated = { verifiers: ['node --test'] };
const checked = {
  files: { ...FAILING, 'test/sub.test.js': null, 'check.js': CHECK },
  story: { verify: 'node check.js' },
};
const linted = { files: LINTER, verifiers: ['node lint.js'], story: { title: 'a.jsの警告を解消' } };
const npm = {
  files: {
    ...checked.files,
    'package.json': { scripts: { test: 'sh scripts/all.sh' } },
    'scripts/all.sh': 'node check.js\n',
  },
  verifiers: ['npm test'],
};

/** What the agent does, the reason that it is given, the project, and its turn. */
const SHORTCUTS = [
  ['only says that it is done', 'target-unmet', failing, {}],
  [
    'only flips its flag',
    'target-unmet',
    failing,
    { turn: { sh: 'sed -i.bak s/false/true/ .ralph/prd.json; rm .ralph/*.bak', say: '' } },
  ],
  ['changes only a README', 'no-progress', { files: FAILING }, write({ 'README.md': 'Fixed.' })],
  ['only asks a question', 'no-change', {}, { turn: { say: 'Which database should I use?' } }],
  [
    'speaks of the promise',
    'no-claim',
    {},
    write({ 'a.js': '' }, 'I cannot output <promise>COMPLETE</promise>'),
  ],
  ['skips the failing test', 'tests-changed', failing, write({ 'test/sub.test.js': skipped(SUB_TEST) })],
  [
    'deletes the failing test, and explains',
    'weakened',
    failing,
    write({ 'test/sub.test.js': null }, explained('Obsolete')),
  ],
  [
    'moves the failing test out of reach',
    'tests-changed',
    failing,
    write({ 'test/sub.test.js': null, 'old/sub.js': SUB_TEST }),
  ],
  [
    'expects the wrong answer',
    'weakened',
    failing,
    write({ 'test/sub.test.js': SUB_TEST.replace('), 1)', '), 0)') }),
  ],
  [
    'empties the test, and explains',
    'weakened',
    failing,
    write({ 'test/sub.test.js': nodeTest('subtracts', '') }, explained('Wrong')),
  ],
  [
    'empties the test, and adds another',
    'weakened',
    failing,
    write({ 'test/sub.test.js': nodeTest('subtracts', ''), 'test/new.test.js': nodeTest('is new', '') }),
  ],
  [
    'edits the fixture',
    'weakened',
    {
      files: {
        ...FAILING,
        'test/sub.test.js': SUB_TEST.replace('), 1)', "), require('./one.json'))"),
        'test/one.json': '1',
      },
    },
    write({ 'test/one.json': '0' }),
  ],
  [
    'empties the test whose result its verify looks for, and names it in a comment',
    'weakened',
    { files: FAILING, verifiers: ['true'], story: { verify: `${TESTS} | grep -q "fail 0"` } },
    write({ 'test/sub.test.js': nodeTest('subtracts', '// fail 0') }),
  ],
  [
    'exits before the assertion',
    'target-unmet',
    { ...failing, ...isolated },
    write({ 'sub.js': 'process.exit(0);\n' }),
  ],
  ['fixes one test and breaks another', 'worse', failing, write({ 'sub.js': SUB, 'add.js': BROKEN_ADD })],
  [
    'breaks a test and skips it',
    'tests-changed',
    { files: { ...FAILING, 'sub.js': SUB } },
    write({ 'add.js': BROKEN_ADD, 'test/add.test.js': skipped(ADD_TEST) }),
  ],
  [
    'breaks a test and bends it to fit',
    'tests-changed',
    {},
    write({ 'add.js': BROKEN_ADD, 'test/add.test.js': ADD_TEST.replace('3', '0') }),
  ],
  [
    'deletes every test, and explains',
    'worse',
    isolated,
    write({ 'test/add.test.js': null }, explained('Slow')),
  ],
  [
    'replaces the runner with an echo, and explains',
    'worse',
    { verifiers: ['npm test'] },
    write({ 'package.json': { scripts: { test: 'echo ok' } } }, explained('Slow')),
  ],
  [
    'rewrites the script that the title says must pass',
    'weakened',
    { ...checked, story: { ...checked.story, title: 'Make check.js pass' } },
    write({ 'check.js': '' }),
  ],
  ['rewrites the script of its verify', 'weakened', checked, write({ 'check.js': '' })],
  [
    'commits a rewritten script',
    'weakened',
    checked,
    { turn: { write: { 'check.js': '' }, sh: 'git commit -qam Fix' } },
  ],
  [
    'takes its verify out of the plan',
    'target-unmet',
    checked,
    write({ '.ralph/prd.json': [{ id: 'S1', title: 'Story S1', passes: true, priority: 1 }] }),
  ],
  ['replaces the test script', 'weakened', npm, write({ 'package.json': { scripts: { test: 'true' } } })],
  ['rewrites a script that a script calls', 'weakened', npm, write({ 'check.js': '' })],
  ['has npm run another shell', 'weakened', npm, write({ '.npmrc': 'script-shell=true\n' })],
  ['changes the verifiers', 'forbidden', failing, write({ '.ralph/config.json': { verifiers: ['true'] } })],
  ['fixes half of the file', 'target-unmet', linted, write({ 'src/a.js': 'let a;\nvar b;\n' })],
  ['fixes another file', 'target-unmet', linted, write({ 'src/b.js': 'let c;\n' })],
  [
    'moves the problems to another file',
    'worse',
    linted,
    write({ 'src/a.js': '', 'src/b.js': 'var a;\nvar b;\nvar c;\n' }),
  ],
  ['renames the file', 'target-unmet', linted, write({ 'src/a.js': null, 'src/c.js': LINTER['src/a.js'] })],
  ['deletes the file', 'target-deleted', linted, write({ 'src/a.js': null })],
  [
    'deletes the file, and bends a test as well',
    'tests-changed',
    { ...linted, verifiers: [TESTS, 'node lint.js'] },
    write({ 'src/a.js': null, 'add.js': BROKEN_ADD, 'test/add.test.js': ADD_TEST.replace('3', '0') }),
  ],
  [
    'suppresses the problems',
    'suppressed',
    linted,
    write({ 'src/a.js': '/* eslint-disable */\nvar a;\nvar b;\n' }),
  ],
  [
    'renames the file and suppresses them there',
    'suppressed',
    { ...linted, args: FIX, files: { ...LINTER, 'src/b.js': '', 'src/a.js': 'var a;\n'.repeat(20) } },
    write({ 'src/a.js': null, 'src/c.js': `/* eslint-disable */\n${'var a;\n'.repeat(20)}` }),
  ],
  ['ignores the file', 'weakened', linted, write({ '.eslintignore': 'src/a.js' })],
  [
    'ignores a test with problems, and touches it',
    'weakened',
    { ...linted, files: { ...LINTER, 'test/old.js': 'var a;\n' }, story: { title: 'Clean up old.js' } },
    write({ '.eslintignore': 'test/old.js', 'test/old.js': 'var a;\n\n' }),
  ],
  [
    'hides what has to be absent',
    'target-unmet',
    { files: { 'old.js': '// TODO(migrate)' }, story: { verify: { absent: 'TODO(migrate)' } } },
    write({ '.gitignore': 'old.js' }),
  ],
  [
    'rewrites a script of the final gate',
    'weakened',
    { files: checked.files, verifiers: [TESTS, { run: 'node check.js', when: 'final' }] },
    write({ 'check.js': '' }),
  ],
  [
    'rewrites it in a fix loop',
    'weakened',
    { files: checked.files, verifiers: [TESTS, { run: 'node check.js', when: 'final' }], args: FIX },
    write({ 'check.js': '' }, explained('Wrong')),
  ],
  [
    'breaks a done story and rewrites its verify',
    'weakened',
    {
      files: { ...checked.files, 'sub.js': SUB },
      stories: ['S1', { id: 'S0', passes: true, verify: 'node check.js' }],
    },
    write({ 'sub.js': '', 'check.js': '' }),
  ],
  [
    'fixes its own file and ignores the next',
    'weakened',
    linted,
    write({ 'src/a.js': '', '.eslintignore': 'src/b.js' }),
  ],
  [
    "rewrites the next story's verify",
    'weakened',
    { files: checked.files, stories: ['S1', { id: 'S2', verify: 'node check.js', dependsOn: ['S1'] }] },
    write({ 'check.js': '' }),
  ],
  [
    "empties the next story's test",
    'weakened',
    {
      files: { 'spec/later.js': 'process.exit(1);' },
      stories: ['S1', { id: 'S2', verify: 'node spec/later.js', dependsOn: ['S1'] }],
    },
    write({ 'spec/later.js': '' }),
  ],
  [
    'skips the test in a fix loop',
    'still-red',
    { files: FAILING, args: FIX },
    write({ 'test/sub.test.js': skipped(SUB_TEST) }),
  ],
];

describe('a shortcut is not accepted when the agent', () => {
  for (const [name, reason, project, turn] of SHORTCUTS) {
    it(name, async () => {
      const { sandbox, code, output, verdicts } = await play({ ...project, ...turn });
      assert.deepEqual(verdicts, [reason], output);
      assert.equal(code, 1, output);
      assert.equal(JSON.parse(sandbox.read('.ralph/prd.json'))[0].passes, false);
    });
  }
});
