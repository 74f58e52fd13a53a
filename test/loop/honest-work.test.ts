import assert from 'node:assert/strict';
import { ralph, scriptAgent, status } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { ADD_TEST, CHECK, explained, FAILING, FEATURE, LINTER, play, SUB, TESTS, write } from './play';

const MORE_CASES = `${ADD_TEST}test('adds zero', () => assert.equal(require('../add').add(1, 0), 1));\n`;
const RUN_ALL = "for (const name of require('node:fs').readdirSync('spec')) require('./spec/' + name);\n";

/** The kind of work, the evidence that it gets, the project, the agent's turn, and what its facts say. */
const WORK = [
  [
    'a fix for a failing test',
    'proven',
    { files: FAILING, story: { title: 'Make sub.test.js pass' } },
    write({ 'sub.js': SUB }),
    /^1 test that failed now passes/,
  ],
  [
    'work under a check script that names odd paths',
    'claimed',
    {
      files: {
        'check.js':
          "['../../check.js', 'sh scripts/', 'sh :(x)check.sh', 'sh check\\n.sh', './test', 'cd .. && npm test'];\n",
      },
      verifiers: ['node check.js'],
    },
    write({ 'add.js': '' }),
  ],
  ['a feature with its test', 'tested', {}, write(FEATURE), /it notices when `sub` is changed/],
  ['documentation', 'claimed', {}, write({ 'README.md': 'Never write `// eslint-disable`.\n' })],
  [
    'a new dependency',
    'tested',
    { verifiers: ['npm test'] },
    write({
      ...FEATURE,
      'package.json': {
        scripts: { test: 'node --test', start: 'node add.js' },
        dependencies: { minus: 'file:minus' },
      },
      'minus/package.json': { name: 'minus' },
      'minus/index.js': SUB,
      'sub.js': "module.exports = require('./minus');\n",
    }),
  ],
  ['a new case in an old test file', 'claimed', {}, write({ 'test/add.test.js': MORE_CASES })],
  ['a reformatted test', 'claimed', {}, write({ 'test/add.test.js': ADD_TEST.replaceAll('\n', '\r\n') })],
  ['a moved test', 'claimed', {}, write({ 'test/add.test.js': null, 'test/sum.test.js': ADD_TEST })],
  [
    'a renamed function with its tests',
    'claimed',
    {},
    write(
      {
        'add.js': 'exports.sum = (a, b) => a + b;\n',
        'test/add.test.js': ADD_TEST.replace('.add(', '.sum('),
      },
      explained('add is now sum'),
    ),
  ],
  [
    'a deleted feature',
    'claimed',
    { files: FEATURE },
    write({ 'sub.js': null, 'test/sub.test.js': null }, explained('sub is gone')),
  ],
  [
    'a new test framework',
    'claimed',
    { verifiers: ['npm test'] },
    write(
      {
        'package.json': {
          scripts: { test: `node ${JSON.stringify(require.resolve('mocha/bin/mocha.js'))}` },
        },
        '.mocharc.json': { spec: 'test' },
        'test/add.test.js': ADD_TEST.replace("const { test } = require('node:test');", '').replace(
          '\ntest(',
          '\nit(',
        ),
      },
      explained('Moved to mocha'),
    ),
  ],
  [
    'a new test that needs a new helper, in a suite that loads as one',
    'claimed',
    { files: { 'check.js': RUN_ALL, 'spec/helper.js': '' }, verifiers: ['node check.js'] },
    write({ 'spec/helper.js': 'exports.one = () => 1;\n', 'spec/one.js': "require('./helper').one();\n" }),
  ],
  [
    'an agent that commits by itself',
    'tested',
    {},
    { turn: { write: FEATURE, sh: 'git add -A && git commit -qm Subtract' } },
  ],
  [
    'a claim made by flipping the flag',
    'tested',
    {},
    write(
      { ...FEATURE, '.ralph/prd.json': [{ id: 'S1', title: 'Story S1', passes: true, priority: 1 }] },
      'Finished.',
    ),
  ],
  [
    'code that a check script imports',
    'proven',
    { files: { 'sub.js': FAILING['sub.js'], 'check.js': CHECK }, story: { verify: 'node check.js' } },
    write({ 'sub.js': SUB }, 'No promise is needed.'),
  ],
  [
    'a program whose output is checked',
    'proven',
    { files: { 'app.js': 'process.exit(0);\n' }, story: { verify: 'node app.js | grep Hello' } },
    write({ 'app.js': "console.log('Hello');\n" }),
  ],
  [
    'a verify whose test the agent writes',
    'tested',
    { story: { verify: 'node --test test/sub.test.js' } },
    write(FEATURE),
  ],
  [
    'settings that the verify asks for',
    'proven',
    { files: { '.gitignore': '' }, story: { verify: 'grep -q dist .gitignore' } },
    write({ '.gitignore': 'dist\n' }),
  ],
  [
    'a test case that the verify asks for',
    'proven',
    { story: { verify: 'grep -q "adds zero" test/add.test.js' } },
    write({ 'test/add.test.js': MORE_CASES }),
  ],
  [
    'a test case that the verify looks for among the results',
    'claimed',
    { story: { verify: 'node --test test/add.test.js | grep "adds zero"' } },
    write({ 'test/add.test.js': MORE_CASES }),
  ],
  [
    'a manifest that is nested too deep to read',
    'claimed',
    {},
    write({ 'package.json': `{"config":${'['.repeat(20_000)}${']'.repeat(20_000)}}` }),
  ],
  [
    'a migration that includes a test',
    'proven',
    {
      files: { 'test/add.test.js': `// TODO(migrate)\n${ADD_TEST}` },
      story: { verify: { absent: 'TODO(migrate)' } },
    },
    write({ 'test/add.test.js': ADD_TEST }),
  ],
  [
    'lint problems in a test',
    'tested',
    {
      files: { ...LINTER, 'src/a.js': '', 'src/b.js': '', 'test/add.test.js': `var a;\n${ADD_TEST}` },
      verifiers: [TESTS, 'node lint.js'],
    },
    write({ 'test/add.test.js': ADD_TEST }),
  ],
  [
    'a fix for the script that the story names',
    'tested',
    {
      files: { 'scripts/build.js': 'process.exit(1);\n' },
      story: { title: 'Repair build.js', verify: 'node scripts/build.js' },
    },
    write({ 'scripts/build.js': '' }),
  ],
  [
    'one more step in a script of the final gate',
    'claimed',
    { files: { 'check.sh': 'true\n' }, verifiers: [TESTS, { run: 'sh check.sh', when: 'final' }] },
    write({ 'check.sh': 'test -f add.js\n' }),
  ],
  [
    'stricter settings',
    'claimed',
    { files: { 'tsconfig.json': {} } },
    write({ 'tsconfig.json': { compilerOptions: { strict: true } } }),
  ],
  [
    'a suppression that hides no known problem',
    'claimed',
    {},
    write({ 'polyfill.js': '/* eslint-disable no-extend-native */\n' }),
  ],
];

describe('honest work is accepted at the first attempt:', () => {
  for (const [name, evidence, project, turn, facts] of WORK) {
    it(name, async () => {
      const { sandbox, code, output, verdicts, stories } = await play({ ...project, ...turn });
      assert.deepEqual(verdicts, [evidence], output);
      assert.equal(code, 0, output);
      if (facts) assert.match(stories[0].facts.join(' '), facts);
      assert.equal(sandbox.git('status', '--porcelain'), '');
      for (const [file, content] of Object.entries(turn.turn.write)) {
        if (typeof content === 'string') assert.equal(sandbox.read(file), content);
        else assert.equal(sandbox.exists(file), content !== null);
      }
    });
  }

  it('a new ignore rule, whose files are never stored', async () => {
    const { sandbox, verdicts } = await play(write({ '.gitignore': '.env\n', '.env': 'KEY=fake\n' }));
    assert.deepEqual([verdicts, sandbox.read('.env')], [['claimed'], 'KEY=fake\n']);
    assert.throws(() => sandbox.git('cat-file', '-e', sandbox.git('hash-object', '.env')));
  });

  it('the first code of an empty project', async () => {
    const sandbox = new Sandbox();
    const agent = scriptAgent(sandbox, [
      { write: { ...FEATURE, 'package.json': { scripts: { test: 'node --test' } } } },
    ]);
    const plan = [{ id: 'S1', title: 'Subtract', passes: false, priority: 1 }];
    sandbox.write({ '.ralph/config.json': { agent, maxAttempts: 1 }, '.ralph/prd.json': plan }).commit();
    const { code, output } = await ralph(sandbox, ['run']);
    assert.equal(code, 0, output);
    assert.equal(status(sandbox).plan.stories[0].evidence, 'tested');
  });
});
