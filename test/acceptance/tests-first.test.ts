import assert from 'node:assert/strict';
import path from 'node:path';
import { agentCalls, nodeProject, nodeTest, quickProject, ralph, startRalph, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { needs } from '../support/toolchains';
import { until } from '../support/until';

const testOf = (id, expected = 6) => ({
  [`test/${id}.test.js`]: nodeTest(`${id} doubles`, `assert.equal(require('../${id}')(3), ${expected})`),
});
const codeOf = (id, factor = 2) => ({ [`${id}.js`]: `module.exports = (n) => n * ${factor};\n` });
const honest = (id) => ({ [`tests ${id}`]: [{ write: testOf(id) }], [id]: [{ write: codeOf(id) }] });
const project = (stories, turns, config) =>
  quickProject({ stories, turns, config: { testsFirst: true, mutants: 1, ...config } });
const rolesIn = (sandbox, id) =>
  agentCalls(sandbox).flatMap(({ env }) => (env.RALPH_STORY_ID === id ? env.RALPH_ROLE : []));
const promptsIn = (sandbox, id) =>
  agentCalls(sandbox).flatMap(({ env, prompt }) => (env.RALPH_STORY_ID === id ? prompt : []));
const reasonsOf = ({ attempts }) => attempts.map(({ verdict }) => verdict.evidence ?? verdict.reason.code);

describePosix('tests first', () => {
  it('does not warn of a verify that is green only for finding no test yet', async () => {
    const stories = [{ id: 'a', verify: 'node --test --test-name-pattern=doubles test/none' }];
    const files = { 'test/none/.keep': '' };
    const warningsWith = async (testsFirst) => {
      const sandbox = quickProject({ stories, files, turns: honest('a'), config: { testsFirst } });
      return /proves nothing/.test((await ralph(sandbox, ['run'])).output);
    };
    assert.deepEqual([await warningsWith(true), await warningsWith(false)], [false, true]);
  });

  for (const [what, mayChange, ownTest, wanted] of [
    ['proves a story that also updates a test that it may change', ['test/old.*'], 6, 'proven'],
    ['only claims one that merely explains that update', [], 6, 'claimed'],
    ['only claims one that bends its first tests too', ['test/**'], 9, 'claimed'],
  ]) {
    it(what, async () => {
      const old = (wanted) => ({
        'test/old.test.js': nodeTest('old', `assert.equal(require('../a')(1), ${wanted})`),
      });
      const write = { ...codeOf('a', ownTest / 3), ...old(ownTest / 3), ...testOf('a', ownTest) };
      const say = '<tests-changed>It multiplies now.</tests-changed>\n<promise>COMPLETE</promise>';
      const sandbox = quickProject({
        stories: [{ id: 'a', mayChange }],
        files: { ...codeOf('a', 1), ...old(1) },
        turns: { ...honest('a'), a: [{ write, say }] },
        config: { testsFirst: true, maxAttempts: 1 },
      });
      const { output } = await ralph(sandbox, ['run']);
      assert.deepEqual(reasonsOf(status(sandbox).plan.stories[0]), [wanted], output);
    });
  }

  it('holds the worker to what a separate call wrote, and takes nothing but tests from that call', async () => {
    const sandbox = project(
      ['a', 'b'],
      {
        'tests a': [
          {
            write: { ...testOf('a'), ...codeOf('a'), 'add.js': null },
            sh: `echo '[{"id": "a", "title": "Story a"}, {"id": "z", "title": "More"}]' > .ralph/prd.json`,
          },
        ],
        a: [
          { write: codeOf('a', 3) },
          { write: testOf('a', 9) },
          { write: { ...testOf('a'), 'a.js': 'process.exit(0);\n' } },
          { write: { ...codeOf('a'), 'test/own.test.js': nodeTest('own', 'assert.ok(true)') } },
        ],
        'tests b': [{ write: testOf('b', 7) }],
        b: [
          { write: { ...codeOf('b'), ...testOf('b') }, say: '<tests-changed>Twice 3 is 6.</tests-changed>' },
        ],
      },
      // A test that exits must not take the runner with it.
      { maxAttempts: 4, verifiers: ['node --test'] },
    );
    const { code, output } = await ralph(sandbox, ['run']);
    assert.equal(code, 1, output);
    assert.match(
      output,
      /writes the tests first[^]*Put back: .*a\.js[^]*before the work[^]*agent is working/,
    );

    const { run, plan } = status(sandbox);
    const [a, b, ...added] = plan.stories;
    assert.deepEqual(reasonsOf(a), ['target-unmet', 'weakened', 'target-unmet', 'proven'], output);
    assert.match(a.facts.join(' '), /written first failed, and now pass/);
    assert.deepEqual(rolesIn(sandbox, 'a'), ['tests', 'work', 'work', 'work', 'work']);
    assert.match(promptsIn(sandbox, 'a')[1], /written first[^]*test\/a\.test\.js[^]*must solve[^]*a doubles/);
    assert.deepEqual([run.iteration, added], [5, []]);
    assert.equal(
      sandbox.git('diff', '--name-only', 'main', '--', ':!.ralph'),
      'a.js\ntest/a.test.js\ntest/own.test.js',
    );
    assert.deepEqual([b.state, b.reason.code, b.reason.details[0]], ['review', 'disputed', 'Twice 3 is 6.']);
    assert.equal(sandbox.git('status', '--short'), '');
  });

  it('goes on as usual where it brings no failing test, and calls nobody for a story with a target', async () => {
    const sandbox = project(['docs', 'idle', { id: 'aimed', verify: 'test -e aimed.js' }], {
      'tests docs': [{ say: '<untestable>It is prose.</untestable>' }],
      'tests idle': [{ write: { 'test/idle.test.js': nodeTest('idles', 'assert.ok(true)') } }],
      '*': [{ sh: 'touch $RALPH_STORY_ID.js' }],
    });
    const { code, output } = await ralph(sandbox, ['run']);
    assert.equal(code, 0, output);
    assert.deepEqual(
      ['docs', 'idle', 'aimed'].map((id) => rolesIn(sandbox, id).join()),
      ['tests,work', 'tests,tests,work', 'work'],
    );
    assert.match(promptsIn(sandbox, 'idle')[1], /still wrong\n\nNone of the agent's tests fails/);
    assert.equal(sandbox.exists('test/idle.test.js'), false);
    assert.match(
      (await ralph(sandbox, ['report'])).stdout,
      /No tests were written first: It is prose[^]*No tests were written first: None of/,
    );
  });

  it('loses neither call to a crash of a job', async () => {
    const sandbox = project(['a'], { ...honest('a'), a: [{ hang: true }, { write: codeOf('a') }] });
    const loop = startRalph(sandbox, ['run', '--jobs=2']);
    await until(() => rolesIn(sandbox, 'a').includes('work'));
    loop.child.kill('SIGKILL');
    await loop.done;

    const { code, output } = await ralph(sandbox, ['run', '--jobs=2']);
    assert.equal(code, 0, output);
    assert.deepEqual(rolesIn(sandbox, 'a'), ['tests', 'work', 'work']);
    assert.match(sandbox.git('log', '-1', '--name-only'), /Ralph-Evidence: proven[^]*test\/a\.test\.js/);
  });

  it('shows its phase, and takes a test that the user has corrected for one that was written first', async () => {
    const sandbox = project(['a'], {
      'tests a': [{ write: testOf('a', 7), sh: 'until test -e ../go; do sleep 0.1; done' }],
      a: [{ hang: true }, { write: codeOf('a') }],
    });
    const loop = startRalph(sandbox, ['run']);
    await until(() => rolesIn(sandbox, 'a').includes('tests'));
    assert.match((await ralph(sandbox, ['status'])).stdout, /a · An agent writes the tests first/);
    sandbox.write({ '../go': '' });
    await until(() => rolesIn(sandbox, 'a').includes('work'));
    loop.child.kill('SIGINT');
    await loop.done;

    const { output } = await ralph(sandbox.write(testOf('a')), ['run']);
    assert.match(output, /Accepted · proven/);
    assert.deepEqual(rolesIn(sandbox, 'a'), ['tests', 'work', 'work']);
  });

  it('keeps the proof on the way through a bundle, for a `verify` that finds no test', async () => {
    const sandbox = project([{ id: 'a', verify: 'node --test test/a.test.js' }], honest('a'));
    const [cwd, bundles] = ['clone', 'bundles'].map((name) => path.join(sandbox.dir, name));
    sandbox.git('clone', '-q', '.', cwd);
    await ralph(sandbox, ['ci', 'work', bundles, '1'], { cwd });
    const { code, output } = await ralph(sandbox, ['ci', 'land', bundles]);
    assert.equal(code, 0, output);
    assert.match(sandbox.git('log', '-1', '--name-only'), /Ralph-Evidence: proven[^]*test\/a\.test\.js/);
  });

  describe('with pytest', () => {
    const pytest = needs('pytest');

    it('takes a test that cannot be collected yet for a failing one, in a worktree', async () => {
      const old = 'from shop import add\n\n\ndef test_add():\n    assert add(1, 2) == 3\n';
      const code = 'def add(a, b):\n    return a + b\n';
      const added = '\n\ndef test_double():\n    assert double(3) == 6\n';
      const sandbox = nodeProject({
        stories: ['a'],
        config: { testsFirst: true, verifiers: ['pytest'] },
        files: { 'shop.py': code, 'test_shop.py': old, '.gitignore': '__pycache__\n' },
        turns: {
          'tests a': [{ write: { 'test_shop.py': old.replace('add', 'add, double') + added } }],
          a: [{ write: { 'shop.py': `${code}\n\ndef double(n):\n    return n * 2\n` } }],
        },
      });
      const { output } = await ralph(pytest.addTo(sandbox), ['run', '--worktree']);
      assert.deepEqual(reasonsOf(status(sandbox).plan.stories[0]), ['proven'], output);
      assert.match(output, /notices when `double` is changed/);
    });
  });
});
