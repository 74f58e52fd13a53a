// What release 24e4e3d stored opens whole, and goes on. These tests know only the command line and git.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { printedStatus, ralph } from '../support/cli';
import { describePosix } from '../support/posix';
import { thaw } from './frozen';
import { cursorEvent, PROMISE, setAgent, USER_FILES } from './project';

const FIXTURES = fs.readdirSync(path.join(__dirname, 'fixtures')).map((file) => path.parse(file).name);

/** An agent that adds to whatever its story has so far. */
const FINISH = `cat > "$HOME/prompt-$id"; echo rest >> "$id.txt"; ${PROMISE}`;

async function call(sandbox, code, args, options) {
  const result = await ralph(sandbox, args, options);
  assert.equal(result.code, code, result.output);
  return result.stdout;
}

/** `value` without the fields that the release did not have. */
function asReleased(value, released) {
  if ([value, released].some((one) => typeof one !== 'object' || one === null)) return value;
  if (Array.isArray(value)) return value.map((item, at) => asReleased(item, released[at]));
  return Object.fromEntries(Object.keys(released).map((key) => [key, asReleased(value[key], released[key])]));
}

const lines = (text) => text.split('\n').filter(Boolean);
const keptRefs = (sandbox) => lines(sandbox.git('for-each-ref', 'refs/ralph/'));
const promptFor = (sandbox, id) => fs.readFileSync(path.join(sandbox.home, `prompt-${id}`), 'utf8');

const closed = (sandbox, branch = 'HEAD') =>
  lines(sandbox.git('log', '--reverse', '--format=%(trailers:key=Ralph-Story,valueonly)', branch));

async function states(sandbox) {
  const { stories } = (await printedStatus(sandbox)).plan;
  return Object.fromEntries(stories.map(({ id, state, evidence }) => [id, evidence ?? state]));
}

/** Restores a fixture, lets `act` go on with it, and checks that this has lost nothing. */
async function goOn(name, act, hoursAgo) {
  const { sandbox } = thaw(name, hoursAgo);
  const kept = keptRefs(sandbox).map((line) => line.split(' ')[0]);
  setAgent(sandbox, FINISH);
  await act(sandbox);

  for (const [file, content] of Object.entries(USER_FILES)) assert.equal(sandbox.read(file), content, file);
  const uncommitted = sandbox.git('status', '--porcelain', '-z', '--', ...Object.keys(USER_FILES));
  assert.equal(uncommitted, ' M dirty.txt\0A  staged.txt\0?? メモ/my notes.txt\0');
  assert.equal(sandbox.git('log', '--all', '--format=%s', '--', '.env'), '');
  const reachable = lines(sandbox.git('rev-list', '--all'));
  for (const commit of kept) assert.ok(reachable.includes(commit), `No ref keeps ${commit} any more.`);
  sandbox.git('fsck', '--no-dangling');
}

/** Both stories are committed once, and no more than the user's own work is left beside them. */
function assertFinished(sandbox, contents) {
  assert.deepEqual(closed(sandbox), ['a', 'b']);
  assert.deepEqual([sandbox.git('show', 'HEAD:a.txt'), sandbox.git('show', 'HEAD:b.txt')], contents);
  assert.equal(lines(sandbox.git('status', '--porcelain')).length, 3);
}

describePosix('what the release stored', () => {
  // In another tool's plan, the stories are others now.
  for (const name of FIXTURES.filter((each) => each !== 'tool-plan')) {
    it(`opens whole: ${name}`, async () => {
      const { sandbox, printed } = thaw(name);
      const refs = keptRefs(sandbox);
      const [shown, log, replay, report] = await Promise.all([
        printedStatus(sandbox),
        ...[['logs', '1'], ['logs'], ['report']].map((args) => call(sandbox, 0, args)),
      ]);

      const released = JSON.parse(printed['status --json']);
      assert.deepEqual(asReleased(shown, released), released);
      assert.equal(log, printed['logs 1']);
      assert.ok(replay.includes('node --test'), replay);
      for (const { title, state, ref } of released.run.plan ? released.plan.stories : []) {
        assert.ok(report.includes(title), `The report lacks ${title}.`);
        if (state === 'parked') assert.ok(report.includes(ref), `The report lacks ${ref}.`);
      }
      assert.deepEqual(keptRefs(sandbox), refs);
    });
  }

  it("finds the work and the ids of another tool's plan, which it read as a checklist", () =>
    goOn('tool-plan', async (sandbox) => {
      const [dates, ask, sort] = JSON.parse(thaw('tool-plan').printed['status --json']).plan.stories;
      const { stories, warnings } = (await printedStatus(sandbox)).plan;
      assert.deepEqual(await states(sandbox), { 1.1: 'parked', 1.2: 'open', 2: 'open' });
      assert.deepEqual([stories[0].ref, stories[0].attempts.length], [dates.ref, 1]);
      assert.ok(warnings.join().includes(ask.ref));

      await call(sandbox, 0, ['run', '--story', sort.id]);
      assert.equal(sandbox.git('show', `HEAD:${sort.id}.txt`), 'half');
      await call(sandbox, 0, ['approve', dates.id]);
      assert.equal(sandbox.git('show', `HEAD:${dates.id}.txt`), 'half');
      assert.deepEqual(await states(sandbox), { 1.1: 'approved', 1.2: 'open', 2: 'claimed' });
    }));

  describe('a finished run', () => {
    it('takes approvals, with the parked work, and refuses the one that breaks a test', () =>
      goOn('finished', async (sandbox) => {
        for (const id of ['blocked', 'review']) await call(sandbox, 0, ['approve', id]);
        assert.notEqual((await ralph(sandbox, ['approve', 'broken'])).code, 0);
        assert.deepEqual(await states(sandbox), {
          tested: 'tested',
          claimed: 'claimed',
          blocked: 'approved',
          review: 'approved',
          broken: 'parked',
          skipped: 'skipped',
          retried: 'open',
        });
        assert.equal(sandbox.git('show', 'HEAD:blocked.txt'), 'half');
        assert.equal(sandbox.git('diff', 'main', '--', 'add.js'), '');
      }));

    it('is undone and retried, and the next run has the notes and the history', () =>
      goOn('finished', async (sandbox) => {
        await call(sandbox, 0, ['undo', 'claimed']);
        assert.equal(sandbox.exists('claimed.txt'), false);
        await call(sandbox, 0, ['retry', 'broken', 'Leave add alone.']);
        setAgent(sandbox, `git checkout main -- add.js; ${FINISH}`);
        await call(sandbox, 1, ['run']);

        assert.match(promptFor(sandbox, 'retried'), /Use yen\./);
        assert.match(promptFor(sandbox, 'broken'), /Leave add alone\./);
        const { stories } = (await printedStatus(sandbox)).plan;
        assert.deepEqual(
          stories.map(({ id, state, attempts }) => `${id} ${state} ${attempts.length}`),
          [
            'tested done 1',
            'claimed done 2',
            'blocked parked 1',
            'review review 1',
            'broken done 3',
            'skipped skipped 1',
            'retried done 2',
          ],
        );
        assert.equal(sandbox.git('show', `${stories[5].ref}:skipped.txt`), 'half');
      }));
  });

  for (const [name, contents, hoursAgo] of [
    ['cancelled', ['half\nrest', 'rest'], 10],
    ['cancelled-jobs', ['half\nrest', 'half\nrest'], 10],
    ['killed-in-turn', ['half\nrest', 'rest'], 0],
    ['killed-in-turn', ['half\nrest', 'rest'], 10],
    ['killed-before-commit', ['half\nrest', 'rest'], 10],
    ['killed-after-commit', ['half', 'rest'], 10],
  ]) {
    it(`goes on ${hoursAgo} hours later with the agent's work: ${name}`, () =>
      goOn(
        name,
        async (sandbox) => {
          await call(sandbox, 0, ['run']);
          assertFinished(sandbox, contents);
        },
        hoursAgo,
      ));
  }

  it('gets the real files back from a swap', () =>
    goOn('killed-in-swap', async (sandbox) => {
      fs.writeFileSync(path.join(sandbox.home, 'check.sh'), '');
      await call(sandbox, 0, ['run']);
      assertFinished(sandbox, ['half\nrest', 'rest']);
      assert.match(sandbox.git('show', 'HEAD:test/add.test.js'), /Edited/);
    }));

  it('finishes parking a story, whose work can then be approved', () =>
    goOn('killed-in-parking', async (sandbox) => {
      await call(sandbox, 1, ['run']);
      assert.deepEqual(await states(sandbox), { a: 'parked', b: 'claimed' });
      assert.equal(sandbox.git('ls-tree', 'HEAD', 'a.txt'), '');
      await call(sandbox, 0, ['approve', 'a']);
      assert.equal(sandbox.git('show', 'HEAD:a.txt'), 'half');
    }));

  it("goes on in the worktree that it began in, and leaves the user's branch alone", () =>
    goOn('worktree', async (sandbox) => {
      const { root, branch } = (await printedStatus(sandbox)).run;
      await call(sandbox, 1, ['run', '--worktree']);
      await call(sandbox, 0, ['approve', 'b']);

      assert.equal((await printedStatus(sandbox)).run.root, root);
      assert.deepEqual([closed(sandbox, branch), closed(sandbox)], [['a', 'c', 'b'], []]);
      assert.deepEqual(
        ['a', 'b', 'c'].map((id) => sandbox.git('show', `${branch}:${id}.txt`)),
        ['half', 'half', 'half\nrest'],
      );
    }));

  it('judges the story that a subagent was handed', () =>
    goOn('subagent', async (sandbox) => {
      await call(sandbox, 0, ['judge']);
      assert.match(await call(sandbox, 0, ['next']), /Story b/);
      sandbox.write({ 'b.txt': 'whole\n' });
      assert.match(await call(sandbox, 0, ['judge']), /ALL STORIES ARE COMPLETE/);
      assertFinished(sandbox, ['half', 'whole']);
    }));

  describe('an armed chat loop', () => {
    async function stop(sandbox, count) {
      const send = (event, fields) =>
        call(sandbox, 0, ['hook', 'cursor'], { input: cursorEvent(sandbox, event, fields) });
      await send('afterAgentResponse', {
        text: '<promise>DONE</promise>',
        generation_id: `generation-${count}`,
      });
      return JSON.parse((await send('stop', { status: 'completed', loop_count: count })) || '{}')
        .followup_message;
    }

    it('holds the tree, refuses a false promise, and ends on a true one', () =>
      goOn('chat', async (sandbox) => {
        assert.match(await stop(sandbox, 1), /iteration 3 of 5[^]*doubles[^]*Fix double/);
        await call(sandbox, 3, ['approve', 'a']);
        sandbox.write({ 'double.js': 'exports.double = (n) => n * 2;\n' });
        assert.equal(await stop(sandbox, 2), undefined);

        const { outcome, iteration } = (await printedStatus(sandbox)).run;
        assert.deepEqual([outcome, iteration, sandbox.read('a.txt')], ['complete', 3, 'half\n']);
        assert.equal(sandbox.exists('.cursor/ralph/scratchpad.md'), false);
      }));

    it('is cancelled, and keeps its work', () =>
      goOn('chat', async (sandbox) => {
        await call(sandbox, 0, ['cancel']);
        assert.equal(await stop(sandbox, 1), undefined);
        assert.deepEqual(
          [(await printedStatus(sandbox)).run.outcome, sandbox.read('a.txt')],
          ['cancelled', 'half\n'],
        );
      }));
  });
});
