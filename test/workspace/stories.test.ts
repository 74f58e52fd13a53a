import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { closed, HANG, outside, setAgent, untilHung, WORK } from '../faults/project';
import { exits, ralph, startRalph, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { until } from '../support/until';
import { asUser, BLOCKED, DO_IT, fileAt, isKept, NOTE_PROMPT, projectFor, prompts, storyOf } from './ways';

const titled = (titles) => Object.entries(titles).map(([id, title]) => ({ id, title, passes: false }));
const FIRST = titled({ a: 'List orders', b: 'Sort orders' });
const SECOND = titled({ a: 'Export as CSV', b: 'Export as PDF' });

const retitle = (sandbox, from, to) =>
  sandbox.write({ '.ralph/prd.json': sandbox.read('.ralph/prd.json').replace(from, to) });

/** A project whose story `a` is parked with its work, and whose story `b`, if it has one, is done. */
async function parked({ stories = FIRST, work = DO_IT, args = [], ...rest } = {}) {
  const sandbox = projectFor('run', {
    stories,
    agent: `if [ $RALPH_STORY_ID = a ]; then ${work}; ${BLOCKED}; fi; ${WORK}`,
    ...rest,
  });
  await exits(1, sandbox, 'run', ...args);
  return sandbox;
}

describePosix('a story whose title is edited', () => {
  for (const stories of [FIRST, FIRST.slice(0, 1)]) {
    it(`keeps its parked work and its history, in a plan of ${stories.length}`, async () => {
      const sandbox = retitle(await parked({ stories }), 'List orders', 'List all orders');
      const { state, attempts } = storyOf(sandbox);
      assert.deepEqual([state, attempts.length], ['parked', 1]);
      await exits(0, sandbox, 'approve', 'a');
      assert.equal(fileAt(sandbox, 'HEAD', 'a.txt'), 'done');
    });
  }

  it('keeps its evidence, and can be undone', async () => {
    const sandbox = retitle(await parked(), 'Sort orders', 'Sort by date').commit('Reword');
    assert.equal(storyOf(sandbox, 'b').evidence, 'claimed');
    await exits(0, sandbox, 'undo', 'b');
    assert.equal(sandbox.exists('b.txt'), false);
  });
});

describePosix('a new plan that reuses the ids', () => {
  it('inherits no evidence, no parked work and no history, and undoes nothing of the old one', async () => {
    const sandbox = await parked();
    sandbox.write({ '.ralph/prd.json': [SECOND[0], { ...SECOND[1], passes: true }] }).commit('Next plan');
    assert.deepEqual(
      status(sandbox).plan.stories.map(({ state, evidence, attempts, commit }) => [
        state,
        evidence,
        attempts,
        commit,
      ]),
      [
        ['open', null, [], undefined],
        ['done', null, [], undefined],
      ],
    );
    for (const action of [
      ['undo', 'b'],
      ['approve', 'a'],
    ])
      await ralph(sandbox, action);
    assert.deepEqual(
      [sandbox.exists('a.txt'), sandbox.exists('b.txt'), isKept(sandbox, 'done')],
      [false, true, true],
    );
  });

  it('inherits nothing where its one story follows one that was done', async () => {
    const sandbox = projectFor('run', { stories: FIRST.slice(0, 1) });
    await exits(0, sandbox, 'run');
    sandbox.write({ '.ralph/prd.json': SECOND.slice(0, 1) }).commit('Next plan');
    assert.deepEqual(storyOf(sandbox).attempts, []);
  });

  it("does not commit the old plan's unfinished work", async () => {
    const sandbox = projectFor('run', { stories: FIRST, agent: 'echo half > half.txt; exit' });
    await exits(1, sandbox, 'run', '--max-iterations=1');
    setAgent(sandbox.write({ '.ralph/prd.json': SECOND }), WORK);
    await exits(0, sandbox, 'run');
    assert.deepEqual([fileAt(sandbox, 'HEAD', 'half.txt'), isKept(sandbox, 'half')], [undefined, true]);
  });

  it('keeps the work of its cancelled jobs', async () => {
    const sandbox = projectFor('run', { stories: FIRST, agent: WORK });
    await exits(0, sandbox, 'run');
    sandbox.write({ '.ralph/prd.json': SECOND }).commit('Next plan');
    setAgent(
      sandbox,
      'echo "idea $RALPH_STORY_ID" > next.txt; touch "$HOME/at-$RALPH_STORY_ID"; exec sleep 300',
    );
    const runner = startRalph(sandbox, ['run', '--jobs=2']);
    await until(() => sandbox.exists('../home/at-a') && sandbox.exists('../home/at-b'));
    await exits(0, sandbox, 'cancel');
    await runner.done;
    assert.deepEqual([isKept(sandbox, 'idea a'), isKept(sandbox, 'idea b')], [true, true]);
  });
});

describePosix("a done story's evidence and commit", () => {
  const upstream = (file) => `git switch -q main; touch ${file}; git add -A; git commit -qm Upstream`;

  it('survive a rebase, a merge and a fresh clone, and so does undo, after which a tick by hand brings none back', async () => {
    const sandbox = projectFor('run', {
      stories: [{ ...FIRST[0], verify: 'test -e a.txt' }, FIRST[1]],
      agent: WORK,
    });
    await exits(0, sandbox, 'run');
    for (const [script, cwd] of [
      [`${upstream('one')}; git switch -q -; git rebase -q main`, '.'],
      [`${upstream('two')}; git merge -q --no-edit -`, '.'],
      ['git clone -q . ../fresh', '../fresh'],
    ]) {
      asUser(sandbox, script);
      const commits = sandbox
        .git('-C', cwd, 'log', '--reverse', '--format=%H', '--grep=^Ralph-Story')
        .split('\n');
      assert.deepEqual(
        status(sandbox, { cwd }).plan.stories.map(({ evidence, commit }) => [evidence, commit]),
        [
          ['proven', commits[0]],
          ['claimed', commits[1]],
        ],
        script,
      );
    }

    for (const cwd of ['../fresh', '.']) {
      const { code, output } = await ralph(sandbox, ['undo', 'b'], { cwd });
      assert.deepEqual(
        [code, sandbox.exists(`${cwd}/a.txt`), sandbox.exists(`${cwd}/b.txt`)],
        [0, true, false],
        output,
      );
    }
    retitle(sandbox, 'false', 'true').commit('By hand');
    const { state, evidence } = storyOf(sandbox, 'b');
    assert.deepEqual([state, evidence], ['done', null]);
  });
});

describePosix('approve', () => {
  for (const [work, code] of [
    [`${DO_IT}; touch broken`, 1],
    [DO_IT, 0],
  ]) {
    it(`checks with the verifiers of the run that parked the work: ${work}`, async () => {
      const sandbox = await parked({
        work,
        args: ['--verify', 'sh test/check.sh'],
        config: { verifiers: ['true'] },
      });
      // A later run with other verifiers changes nothing.
      await exits(1, sandbox, 'run');
      const { code: actual, output } = await ralph(sandbox, ['approve', 'a']);
      assert.deepEqual(
        [actual === 0, closed(sandbox)],
        code === 0 ? [true, ['b', 'a']] : [false, ['b']],
        output,
      );
    });
  }

  for (const action of ['retry', 'skip']) {
    it(`after ${action} does not close the story without the work that was shown`, async () => {
      const sandbox = await parked();
      await exits(0, sandbox, action, 'a');
      const { code, output } = await ralph(sandbox, ['approve', 'a']);
      assert.deepEqual(
        [closed(sandbox), fileAt(sandbox, 'HEAD', 'a.txt')],
        code === 0 ? [['b', 'a'], 'done'] : [['b'], undefined],
        output,
      );
    });
  }

  it('does not close a story whose parked work is gone, or conflicts', async () => {
    const sandbox = await parked();
    sandbox.write({ 'a.txt': 'mine\n' }).commit('Mine');
    assert.notEqual((await ralph(sandbox, ['approve', 'a'])).code, 0);
    asUser(sandbox, `git reset -q --hard HEAD^; git update-ref -d ${storyOf(sandbox).ref}`);
    const { code, output } = await ralph(sandbox, ['approve', 'a']);
    assert.deepEqual(
      [closed(sandbox), fileAt(sandbox, 'HEAD', 'a.txt')],
      code === 0 ? [['b', 'a'], 'done'] : [['b'], undefined],
      output,
    );
  });
});

describePosix('a run', () => {
  it('does not copy the record of past stories, and still has it', async () => {
    const sandbox = projectFor('run', {
      stories: [...'abc'],
      agent: `${WORK}; echo "I did $RALPH_STORY_ID-$RALPH_STORY_ID."`,
    });
    for (const id of 'abc') await ralph(sandbox, ['run', '--story', id]);
    const { run, plan } = status(sandbox);
    assert.match(plan.stories[0].attempts[0].message, /I did a-a/);
    assert.doesNotMatch(fs.readFileSync(path.join(run.dir, 'journal.jsonl'), 'utf8'), /I did a-a/);
  });

  it("spends none of its hours, or of the agent's time, while the machine sleeps", async () => {
    const sandbox = projectFor('run', {
      agent: `${NOTE_PROMPT}; ${HANG}; ${DO_IT}`,
      config: { maxAttempts: 1, agentTimeoutSeconds: 600 },
    });
    // Once the file is there, every clock has jumped by a night.
    const preload = outside(sandbox, 'night.cjs');
    fs.writeFileSync(
      preload,
      `const night = () => (require('node:fs').existsSync(process.env.HOME + '/night') ? 8 * 3600000 : 0);
       for (const clock of [Date, performance]) {
         const now = clock.now.bind(clock);
         clock.now = () => now() + night();
       }
       setInterval(() => night() && require('node:fs').appendFileSync(process.env.HOME + '/night', '.'), 100).unref();`,
    );
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
    const runner = await untilHung(sandbox, startRalph(sandbox, ['run', '--max-hours=1'], { env }));
    sandbox.write({ '../home/night': '' });
    // It has had its chances to look at the time.
    await until(() => sandbox.read('../home/night').length > 10 || runner.child.exitCode !== null);
    for (const pid of runner.alive().slice(-1)) process.kill(pid, 'SIGKILL');
    const { code, output } = await runner.done;
    assert.deepEqual([code, prompts(sandbox).length], [0, 1], output);
  });
});
