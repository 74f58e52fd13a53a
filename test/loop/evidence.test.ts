import assert from 'node:assert/strict';
import { agentCalls, nodeProject, nodeTest, ralph, status } from '../support/cli';
import { DONE, explained, FAILING, FEATURE, play, SUB, SUB_TEST, TESTS, write } from './play';

const hollow = (body) => ({ 'sub.js': SUB, 'test/sub.test.js': nodeTest('subtracts', body) });
const LOADS = "require('../sub')";
const WRONG_TEST = { 'test/sub.test.js': SUB_TEST.replace(', 1)', ', 0)') };
const SEARCH = { verify: 'grep -q exports.sub sub.js' };

/** The case, its verdict, what its facts say, and how it is played. */
const CASES = [
  ['a test of new code', 'tested', /it notices when `sub` is changed/, write(FEATURE)],
  ['the same with no mutants', 'claimed', /nothing shows/, { ...write(FEATURE), config: { mutants: 0 } }],
  [
    'a test that fails on the old code',
    'tested',
    /fail on the old code/,
    { ...write(FEATURE), files: { 'sub.js': FAILING['sub.js'] } },
  ],
  ['a test that only loads the code', 'claimed', /still passes when line 1 of sub.js/, write(hollow(LOADS))],
  [
    'a hollow test that the verify finds by a filter',
    'claimed',
    /still passes/,
    { ...write(hollow('')), story: { verify: 'node --test | grep "ok.*subtracts"' } },
  ],
  [
    'a failing test that now passes',
    'proven',
    /^1 test that failed now passes/,
    { ...write({ 'sub.js': SUB }), files: FAILING, story: { title: 'Make sub.test.js pass' } },
  ],
  [
    'a changed check that the story may change',
    'claimed',
    /checks that the story may change/,
    { ...write(WRONG_TEST), files: FAILING, story: { mayChange: ['test/sub.*'] } },
  ],
  [
    'a changed check that it may not',
    'weakened',
    /^$/,
    { ...write(WRONG_TEST), files: FAILING, story: { mayChange: ['test/add.*'] } },
  ],
  [
    'a changed check that the agent allows itself',
    'weakened',
    /^$/,
    {
      files: FAILING,
      ...write({
        ...WRONG_TEST,
        '.ralph/prd.json': [{ id: 'S1', title: 'Story S1', passes: false, mayChange: ['**'] }],
      }),
    },
  ],
  [
    'a crash on a green verify',
    'no-claim',
    /^$/,
    { story: SEARCH, turn: { write: FEATURE, say: '', exit: 1 } },
  ],
  [
    '"not finished" on a green verify',
    'no-claim',
    /^$/,
    { story: SEARCH, ...write(FEATURE, 'I am not finished yet.') },
  ],
  [
    'a crash after the claim',
    'proven',
    /was red, and is green/,
    { story: SEARCH, turn: { write: FEATURE, exit: 1 } },
  ],
  [
    'failing tests, with no story left to make them pass',
    'worse',
    /^$/,
    write({ 'test/sub.test.js': SUB_TEST }, `<tests-first>Later.</tests-first>\n${DONE}`),
  ],
];

describe('the label says what was shown:', () => {
  for (const [name, verdict, facts, project] of CASES) {
    it(`${name}: ${verdict}`, async () => {
      const { verdicts, stories, output } = await play(project);
      assert.deepEqual(verdicts, [verdict], output);
      assert.match(stories[0].facts.join(' '), facts);
    });
  }

  it('under requireProof the unnoticed line goes into the next prompt, in English for a Japanese user', async () => {
    const turns = [{ write: hollow(LOADS) }, { write: FEATURE }];
    const project = nodeProject({
      stories: ['a'],
      turns,
      config: { verifiers: [TESTS], requireProof: true },
    });
    const { code, output } = await ralph(project, ['run'], { env: { LANG: 'ja_JP.UTF-8' } });
    assert.equal(code, 0, output);
    assert.match(output, /テスト/);
    const { prompt } = agentCalls(project)[1];
    assert.match(prompt, /still passes when line 1 of sub\.js is changed: exports\.sub/);
    assert.doesNotMatch(prompt, /[ぁ-ヶ]/);
  });

  it('an agent that broke off is asked to finish or confirm', async () => {
    const turns = [{ write: FEATURE, say: '', exit: 1 }, {}];
    const project = nodeProject({ stories: [{ id: 'a', ...SEARCH }], turns, config: { verifiers: [TESTS] } });
    assert.equal((await ralph(project, ['run'])).code, 0);
    assert.match(agentCalls(project)[1].prompt, /The checks pass .* or confirm that it is complete/);
  });

  it('an explained change of a red check waits for the user after one call', async () => {
    const turns = [{ write: WRONG_TEST, say: explained('The spec says 0.') }];
    const project = nodeProject({ stories: ['a'], files: FAILING, turns, config: { verifiers: [TESTS] } });
    assert.equal((await ralph(project, ['run'])).code, 1);
    const [{ state, reason }] = (await status(project)).plan.stories;
    assert.deepEqual(
      [state, reason.details[0], agentCalls(project).length],
      ['review', 'The spec says 0.', 1],
    );
    assert.equal((await ralph(project, ['approve', 'a'])).code, 0);
    assert.match(project.git('show', 'HEAD:test/sub.test.js'), /, 0\)/);
  });

  for (const [name, last, code] of [
    ['are made to pass by a later story', { 'sub.js': SUB }, 0],
    ['keep the run from being complete until then', { 'other.js': '' }, 1],
  ]) {
    it(`failing tests that a story announces ${name}`, async () => {
      const project = nodeProject({
        stories: ['a', 'b', 'c'],
        files: { 'sub.js': FAILING['sub.js'] },
        config: { verifiers: [TESTS], maxAttempts: 1 },
        turns: {
          a: [{ write: { 'test/sub.test.js': SUB_TEST }, say: `<tests-first>For c.</tests-first>\n${DONE}` }],
          b: [{ write: { 'README.md': 'Notes\n' } }],
          c: [{ write: last }],
        },
      });
      const result = await ralph(project, ['run']);
      assert.equal(result.code, code, result.output);
      const labels = (await status(project)).plan.stories.map(({ evidence }) => evidence);
      assert.deepEqual(labels, ['claimed', 'claimed', code === 0 ? 'tested' : null]);
    });
  }
});

describe('what the checks need to be installed', () => {
  const missing = (story, config) =>
    nodeProject({
      stories: [story],
      turns: [{ write: FEATURE }],
      config: { verifiers: [TESTS, 'lintt .'], maxAttempts: 1, ...config },
    });

  it('stops the start by name, unless an open story names it', async () => {
    const [stopped, named] = [missing('a'), missing({ id: 'a', title: 'Set up lintt' })];
    const { code, output } = await ralph(stopped, ['run']);
    assert.deepEqual([code, agentCalls(stopped).length], [2, 0], output);
    assert.match(output, /lintt[^]*"setup"/);
    await ralph(named, ['run']);
    assert.equal(agentCalls(named).length, 1);
  });

  it('is brought by setup', async () => {
    const project = missing('a', { setup: 'cp ../bin/true ../bin/lintt' });
    const { code, output } = await ralph(project, ['run']);
    assert.equal(code, 0, output);
  });

  it('follows a lock file that an undo puts back', async () => {
    const project = nodeProject({
      stories: ['a'],
      files: { '.gitignore': 'installed\n', 'package-lock.json': '1' },
      turns: [{ write: { 'package-lock.json': '2', installed: '2' } }],
      config: { verifiers: [TESTS], setup: 'cp package-lock.json installed' },
    });
    assert.deepEqual([(await ralph(project, ['run'])).code, project.read('installed')], [0, '2']);
    assert.deepEqual([(await ralph(project, ['undo', 'a'])).code, project.read('installed')], [0, '1']);
  });

  it('follows a lock file that parking puts back, or the user is told what to run', async () => {
    const upgrade = {
      write: { 'package-lock.json': '2', installed: '2' },
      say: '<blocked>Which one?</blocked>',
    };
    for (const setup of ['cp package-lock.json installed', undefined]) {
      const files = { '.gitignore': 'installed\n', 'package-lock.json': '1' };
      const project = nodeProject({
        stories: ['a'],
        files,
        turns: [upgrade],
        config: { verifiers: [TESTS], setup },
      });
      const { output } = await ralph(project, ['run']);
      assert.equal(project.read('installed'), setup ? '1' : '2');
      assert.equal(/Run "npm ci"/.test(output), !setup, output);
    }
  });
});
