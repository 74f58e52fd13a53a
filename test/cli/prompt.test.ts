import assert from 'node:assert/strict';
import { agentCalls, quickProject, ralph, status } from '../support/cli';

const note = (say) => ({ sh: 'echo "$RALPH_ITERATION" >> notes.txt', say });
const adding = (body) => ({ 'add.js': `exports.add = (a, b) => ${body};\n` });

describe('a loop that cannot get anywhere', () => {
  it('says at once that a verifier cannot start, and at the end what blocked the agent', async () => {
    const project = quickProject({ turns: [{ say: '<blocked>Which tool?</blocked>' }] });
    const { code, output } = await ralph(project, [
      'fix',
      '--verify',
      'no-such-tool',
      '--context',
      'Set up no-such-tool',
    ]);
    assert.equal(code, 1, output);
    assert.match(output, /! "no-such-tool" could not start[^]*Iteration 1[^]*Stuck[^]*Which tool\?/);
  });
});

describe('feedback', () => {
  it('names the files in which a problem was suppressed', async () => {
    const project = quickProject({
      files: { 'a.js': 'old();\n' },
      config: { verifiers: ['grep -q disable a.js || { echo "a.js:1: Too old"; exit 1; }'] },
      turns: [{ write: { 'a.js': 'old(); // eslint-disable-line\n' } }],
    });
    await ralph(project, ['fix', '--max-iterations', '2']);
    assert.match(agentCalls(project)[1].prompt, /Remove the suppressions that you added to: a\.js/);
  });
});

describe('ralph-loop run "PROMPT"', () => {
  it('repeats the prompt, as plain text, until the promise is really made', async () => {
    const prompt = 'Tick [ ] in *.md? $(touch ran) `touch ran` テストを追加';
    const project = quickProject({
      config: { verifiers: ['true'] },
      turns: [
        note('A later iteration should say <promise>TESTS DONE</promise> when it is true.'),
        note('<promise>COMPLETE</promise>'),
        note('<promise>TESTS DONE</promise>'),
      ],
    });
    const { code, output } = await ralph(project, ['run', prompt, '--completion-promise=TESTS DONE']);
    assert.equal(code, 0, output);
    assert.deepEqual(
      agentCalls(project).map((call) => call.prompt.includes(prompt)),
      [true, true, true],
    );
    assert.equal(project.git('status', '--porcelain', '--', 'notes.txt', 'ran'), '?? notes.txt');
    assert.equal(project.git('rev-list', '--count', 'HEAD'), '1');
    assert.doesNotMatch(output, /ALL STORIES/);
  });

  it('refuses a promise on red checks, feeds the failure back, and commits if asked', async () => {
    const project = quickProject({ turns: [{ write: adding('a - b') }, { write: adding('b + a') }] });
    const { code, output } = await ralph(project, ['run', 'Tidy up', '--commit']);
    assert.equal(code, 0, output);
    assert.match(agentCalls(project)[1].prompt, /-1 !== 3/);
    assert.match(project.git('show', 'HEAD:add.js'), /b \+ a/);
    assert.doesNotMatch(output, /made no commit/);
  });

  it('stops at the cap', async () => {
    const project = quickProject({ turns: [note('Not yet.')], config: { verifiers: ['true'] } });
    assert.equal((await ralph(project, ['run', 'Go on', '--max-iterations=2'])).code, 1);
    const { kind, outcome } = status(project).run;
    assert.deepEqual([kind, outcome, agentCalls(project).length], ['prompt', 'cap', 2]);
  });

  it('is stuck after three iterations that change nothing', async () => {
    const project = quickProject({ turns: [{ say: 'Hmm.' }], config: { verifiers: ['true'] } });
    assert.equal((await ralph(project, ['run', 'Go on'])).code, 1);
    assert.deepEqual([status(project).run.outcome, agentCalls(project).length], ['stuck', 3]);
  });

  it('reads a prompt file however it was saved, and calls a result with no verifier unverified', async () => {
    const files = { 'package.json': {}, 'PROMPT.md': Buffer.from('\ufeff一行目\r\n二行目\r\n', 'utf16le') };
    const project = quickProject({ files, turns: [note()], config: { verifiers: undefined } });
    const { code, output } = await ralph(project, ['run', '--prompt-file', 'PROMPT.md']);
    assert.equal(code, 0, output);
    assert.match(agentCalls(project)[0].prompt, /一行目\n二行目/);
    assert.match(output, /Unverified/);
  });

  it('migrates one file an iteration, with the count falling', async () => {
    const names = ['a', 'b', 'c'].map((name) => `src/${name}.js`);
    const project = quickProject({
      files: Object.fromEntries(names.map((name) => [name, '// TODO(migrate)\n'])),
      config: { verifiers: ['true', { absent: 'TODO(migrate)', in: ['src/**'] }] },
      turns: names.map((name) => ({ write: { [name]: 'exports.migrated = true;\n' }, say: 'One more.' })),
    });
    const { code, output } = await ralph(project, ['run', 'Migrate one file']);
    assert.deepEqual([code, agentCalls(project).length], [0, 3], output);
    assert.match(output, /3 → 2 problems[^]*2 → 1 problem[^]*1 → 0 problems/);
  });
});

describe('ralph-loop fix', () => {
  const files = adding('a - b');
  const config = { verifiers: ['grep -q "a + b" add.js'] };

  it('calls no agent when the checks are green', async () => {
    const project = quickProject();
    assert.deepEqual([(await ralph(project, ['fix'])).code, agentCalls(project)], [0, []]);
  });

  it('hands over the failure and the context until green, puts back an emptied test, and leaves a checkpoint for each iteration', async () => {
    const turns = ['a * b', 'a + b'].map((body) => ({
      write: { ...adding(body), 'test/add.test.js': '' },
      say: 'Try this.',
    }));
    const project = quickProject({ files, turns });
    const { code, output } = await ralph(project, ['fix', '--context', 'Mind the sign']);
    assert.equal(code, 0, output);
    assert.match(output, /At most +10 iterations[^]*The loop made no commit/);
    assert.match(output, /Put back: test\/add\.test\.js/);
    assert.equal(project.git('diff', '--', 'test'), '');
    const [first, second] = agentCalls(project);
    assert.match(first.prompt, /Mind the sign/);
    assert.match(first.prompt, /-1 !== 3/);
    assert.match(second.prompt, /2 !== 3/);

    const ways = (await ralph(project, ['report'])).stdout.match(/(?<=git )restore .*/g);
    assert.equal(ways.length, 2);
    project.git(...ways[0].split(' '));
    assert.match(project.read('add.js'), /a \* b/);
  });

  it('keeps the stories in the report on their branch, and only there', async () => {
    const turns = { a: [{ write: { 'a.txt': '' } }], '*': [{ write: adding('a + b') }] };
    const project = quickProject({ stories: ['a'], turns, config });
    assert.equal((await ralph(project, ['run'])).code, 0);
    const reportAfterFix = async () => {
      assert.equal((await ralph(project.write(files).commit('Break it'), ['fix'])).code, 0);
      return (await ralph(project, ['report'])).stdout;
    };
    assert.match(
      await reportAfterFix(),
      /^# 1 of 1 stories done[^]*Fix loop: Complete[^]*Story a[^]*Iteration 1/,
    );
    project.git('switch', '-qc', 'other');
    const elsewhere = await reportAfterFix();
    assert.match(elsewhere, /^# Fix loop: Complete/);
    assert.doesNotMatch(elsewhere, /Story a/);
  });

  it('says why an uncommitted change cannot be undone, and stops once nothing lasts', async () => {
    const project = quickProject({ config, turns: [{ sh: 'git checkout -q add.js' }] }).write(files);
    const { output } = await ralph(project, ['fix']);
    assert.match(output, /may not discard your uncommitted work in add\.js/);
    assert.match(agentCalls(project)[1].prompt, /user's uncommitted work.*add\.js/);
    assert.deepEqual([status(project).run.outcome, agentCalls(project).length], ['stuck', 3]);
    assert.match(project.read('add.js'), /a - b/);
  });

  it('says why a check could no longer start', async () => {
    const project = quickProject({
      files: { 'legacy/a.js': '// TODO\n' },
      config: { verifiers: [{ absent: 'TODO', in: ['legacy/**'] }] },
      turns: [{ write: { legacy: null } }],
    });
    assert.match(
      (await ralph(project, ['fix', '--max-iterations=1'])).output,
      /start\. No file matches legacy/,
    );
  });
});
