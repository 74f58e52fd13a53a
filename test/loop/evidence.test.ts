import assert from 'node:assert/strict';
import { agentCalls, nodeProject, nodeTest, ralph, status } from '../support/cli';
import { DONE, explained, FAILING, FEATURE, play, SUB, SUB_TEST, TESTS, write } from './play';

const hollow = (body) => ({ 'sub.js': SUB, 'test/sub.test.js': nodeTest('subtracts', body) });
const LOADS = "require('../sub')";
const WRONG_TEST = { 'test/sub.test.js': SUB_TEST.replace(', 1)', ', 0)') };
const SEARCH = { verify: 'grep -q exports.sub sub.js' };

/** The case, its verdict, what its facts say, and how it is played. */
const CASES = [
  ['the same with no mutants', 'claimed', /nothing shows/, { ...write(FEATURE), config: { mutants: 0 } }],
  [
    'a test that fails on the old code',
    'tested',
    /fail on the old code/,
    { ...write(FEATURE), files: { 'sub.js': FAILING['sub.js'] } },
  ],
  [
    'a hollow test that the verify finds by a filter',
    'claimed',
    /still passes/,
    { ...write(hollow('')), story: { verify: `${TESTS} | grep "ok.*subtracts"` } },
  ],
  [
    'a changed check that the story may change',
    'claimed',
    /checks that the story may change/,
    { ...write(WRONG_TEST), files: FAILING, story: { mayChange: ['test/sub.*'] } },
  ],
  [
    'a changed check that it may not, and that the agent allows itself',
    'weakened',
    /^$/,
    {
      files: FAILING,
      story: { mayChange: ['test/add.*'] },
      ...write({
        ...WRONG_TEST,
        '.ralph/prd.json': [{ id: 'S1', title: 'Story S1', passes: false, mayChange: ['**'] }],
      }),
    },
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
    assert.equal(status(project).plan.stories[0].attempts[0].verdict.reason.code, 'no-claim');
    assert.match(agentCalls(project)[1].prompt, /The checks pass .* or confirm that it is complete/);
  });

  it('an explained change of a red check waits for the user after one call', async () => {
    const turns = [{ write: WRONG_TEST, say: explained('The spec says 0.') }];
    const project = nodeProject({ stories: ['a'], files: FAILING, turns, config: { verifiers: [TESTS] } });
    assert.equal((await ralph(project, ['run'])).code, 1);
    const [{ state, reason }] = status(project).plan.stories;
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
      const labels = status(project).plan.stories.map(({ evidence }) => evidence);
      assert.deepEqual(labels, ['claimed', 'claimed', code === 0 ? 'tested' : null]);
    });
  }
});

describe('what the checks need to be installed', () => {
  const missing = (story, config) =>
    nodeProject({
      stories: [story],
      turns: [{ write: { 'sub.js': SUB } }],
      config: { verifiers: ['true', 'lintt .'], maxAttempts: 1, ...config },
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

  describe('when a lock file is put back', () => {
    const upgrade = (version) => ({ 'package-lock.json': version, installed: version });
    const project = (stories, setup) =>
      nodeProject({
        stories,
        files: { '.gitignore': 'installed\n', 'package-lock.json': '1' },
        turns: {
          done: [{ write: upgrade('2') }],
          parked: [{ write: upgrade('3'), say: '<blocked>Which one?</blocked>' }],
        },
        config: { verifiers: ['true'], setup },
      });

    it('follows it, after parking and after an undo', async () => {
      const box = project(['done', 'parked'], 'cp package-lock.json installed');
      const { code, output } = await ralph(box, ['run']);
      assert.deepEqual([code, box.read('installed')], [1, '2'], output);
      assert.doesNotMatch(output, /Run "npm ci"/);
      assert.deepEqual([(await ralph(box, ['undo', 'done'])).code, box.read('installed')], [0, '1']);
    });

    it('is left to the user where there is no setup, who is told what to run', async () => {
      const box = project(['parked']);
      assert.match((await ralph(box, ['run'])).output, /Run "npm ci"/);
      assert.equal(box.read('installed'), '3');
    });
  });
});
