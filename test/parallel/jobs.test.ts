import assert from 'node:assert/strict';
import fs from 'node:fs';
import { runs } from '../core/process/processes';
import { agentCalls, ralph, scriptAgent, startRalph, states, status } from '../support/cli';
import { until } from '../support/until';
import { afterLandingOf, meeting, quickProject, storyCommits, worktrees, writesOwnFile } from './project';

const callsFor = (sandbox, id) => agentCalls(sandbox).filter(({ env }) => env.RALPH_STORY_ID === id);
const reasons = (sandbox, id) =>
  status(sandbox)
    .plan.stories.find((story) => story.id === id)
    .attempts.map(({ verdict }) => verdict.reason?.code ?? verdict.kind);

describe('run --jobs', () => {
  it('works on ready stories at once, and on a dependant only when its dependency has landed', async () => {
    const sandbox = quickProject({
      stories: ['a', 'b', 'c', { id: 'd', dependsOn: ['a'] }],
      turns: {
        '*': [
          {
            sh: `${meeting(3)}; echo done > "$RALPH_STORY_ID.txt"; echo "note from $RALPH_STORY_ID" >> .ralph/progress.md`,
          },
        ],
        d: [{ sh: 'cp a.txt d.txt' }],
      },
    });
    sandbox.write({ 'mine.txt': 'not committed\n' });

    const { code, output } = await ralph(sandbox, ['run', '--jobs', '3']);

    assert.equal(code, 0, output);
    assert.match(output, /^ALL STORIES ARE COMPLETE$/m);
    assert.deepEqual(storyCommits(sandbox).sort(), ['a', 'b', 'c', 'd']);
    assert.equal(sandbox.git('show', 'HEAD:d.txt'), 'done');
    assert.equal(sandbox.git('status', '--porcelain'), '?? mine.txt');
    for (const id of 'abc')
      assert.match(sandbox.git('show', 'HEAD:.ralph/progress.md'), new RegExp(`note from ${id}`));
    assert.ok(
      agentCalls(sandbox).every(({ cwd }) => !cwd.startsWith(`${sandbox.root}/`) && cwd !== sandbox.root),
    );
    assert.deepEqual(worktrees(sandbox), []);
    assert.equal(sandbox.git('worktree', 'list').split('\n').length, 1);
  });

  it('never closes two stories that pass alone and break together', async () => {
    const sandbox = quickProject({
      stories: ['a', 'b'],
      config: { maxAttempts: 2 },
      turns: {
        a: [{ write: { 'left.txt': '' }, sh: meeting(2) }],
        b: [
          { write: { 'right.txt': '' }, sh: `${meeting(2)}; ${afterLandingOf('a')}` },
          { sh: 'ls > "$HOME/second"' },
        ],
      },
    });

    const { code, output } = await ralph(sandbox, ['run', '--jobs', '2']);

    assert.equal(code, 1, output);
    assert.deepEqual(states(sandbox), { a: 'done', b: 'parked' });
    assert.deepEqual(reasons(sandbox, 'b'), ['worse', 'worse']);
    assert.match(callsFor(sandbox, 'b')[1].prompt, /The checks got worse/);
    assert.match(
      sandbox.read('../home/second'),
      /left\.txt[^]*right\.txt/,
      'its work is back, on the new head',
    );
    assert.ok(!sandbox.exists('right.txt'));
    const { ref } = status(sandbox).plan.stories[1];
    assert.equal(sandbox.git('show', '--format=', '--name-only', ref), 'right.txt');
  });

  it("holds a later story to the earlier one's own verify", async () => {
    const sandbox = quickProject({
      stories: [{ id: 'a', verify: 'test -f a.txt -a ! -f b.txt' }, 'b'],
      config: { maxAttempts: 1 },
      turns: {
        a: [{ write: { 'a.txt': '' }, sh: meeting(2) }],
        b: [{ write: { 'b.txt': '' }, sh: `${meeting(2)}; ${afterLandingOf('a')}` }],
      },
    });
    await ralph(sandbox, ['run', '--jobs', '2']);
    assert.deepEqual(states(sandbox), { a: 'done', b: 'parked' });
  });

  it('merges edits to different lines of a file, and sends a conflict back with the reason', async () => {
    const lines = (first, last) => `${first}\n2\n3\n4\n5\n6\n7\n8\n${last}\n`;
    const later = `${meeting(3)}; ${afterLandingOf('a')}`;
    const sandbox = quickProject({
      stories: ['a', 'b', 'c'],
      files: { 'shared.txt': lines(1, 9) },
      turns: {
        a: [{ write: { 'shared.txt': lines('a', 9) }, sh: meeting(3) }],
        b: [{ write: { 'shared.txt': lines(1, 'b') }, sh: later }],
        c: [{ write: { 'shared.txt': lines('c', 9) }, sh: later }, { sh: 'head -1 shared.txt > c.txt' }],
      },
    });

    const { code, output } = await ralph(sandbox, ['run', '--jobs', '3']);

    assert.equal(code, 0, output);
    assert.equal(sandbox.read('shared.txt'), lines('a', 'b'));
    assert.deepEqual(reasons(sandbox, 'b'), ['accepted']);
    assert.deepEqual(reasons(sandbox, 'c'), ['conflict', 'accepted']);
    assert.match(callsFor(sandbox, 'c')[1].prompt, /conflicts with a story that landed first[^]*shared\.txt/);
    assert.equal(sandbox.read('c.txt'), 'a\n');
  });

  it('holds one cap for all jobs, and spends none of it on a usage limit, which every job waits out', async () => {
    const limited = [{ exit: 75 }, ...writesOwnFile['*']];
    const sandbox = quickProject({
      stories: ['a', 'b', 'c', 'd'],
      turns: { ...writesOwnFile, a: limited, b: limited },
    });
    const { code, output } = await ralph(sandbox, ['run', '--jobs', '2', '--max-iterations', '3']);
    assert.equal(code, 1, output);
    assert.equal(agentCalls(sandbox).length, 5);
    assert.deepEqual(storyCommits(sandbox).sort(), ['a', 'b', 'c']);
    assert.equal(status(sandbox).run.outcome, 'cap');
  });

  for (const how of ['cancel', 'kill -9']) {
    it(`goes on with every job's work after ${how}, and puts back what was forbidden`, async () => {
      const half = (id) => [{ write: { [`${id}.txt`]: 'half\n', 'locked.txt': 'changed\n' }, hang: true }];
      const sandbox = quickProject({
        stories: ['a', 'b'],
        config: { protect: ['locked.txt'] },
        files: { 'locked.txt': 'original\n' },
        turns: { a: half('a'), b: half('b') },
      });
      const run = startRalph(sandbox, ['run', '--jobs', '2']);
      await until(() => agentCalls(sandbox).length === 2);
      assert.deepEqual(states(sandbox), { a: 'running', b: 'running' });
      const agents = agentCalls(sandbox).map(({ pid }) => pid);

      if (how === 'cancel') await ralph(sandbox, ['cancel']);
      else run.child.kill('SIGKILL');
      assert.equal((await run.done).code, how === 'cancel' ? 130 : null);
      assert.equal(status(sandbox).run.state, how === 'cancel' ? 'finished' : 'interrupted');

      scriptAgent(sandbox, [{ sh: 'echo rest >> "$RALPH_STORY_ID.txt"' }]);
      const { code, output } = await ralph(sandbox, ['run', '--jobs', how === 'cancel' ? '1' : '2']);
      assert.equal(code, 0, output);
      for (const id of 'ab') assert.equal(sandbox.git('show', `HEAD:${id}.txt`), 'half\nrest');
      assert.equal(sandbox.read('locked.txt'), 'original\n');
      assert.deepEqual(worktrees(sandbox), []);
      await until(() => agents.every((pid) => !runs(pid)));
    });
  }

  it("has git forget a job's worktree whose removal was cut short, but not one of the user's", async () => {
    const sandbox = quickProject({ stories: ['a'], turns: writesOwnFile });
    assert.equal((await ralph(sandbox, ['run', '--jobs', '2'])).code, 0);
    const job = agentCalls(sandbox)[0].cwd;
    for (const folder of [job, `${sandbox.dir}/unplugged`]) {
      sandbox.git('worktree', 'add', '-q', '--detach', folder);
      fs.rmSync(folder, { recursive: true });
    }
    assert.equal((await ralph(sandbox, ['run'])).code, 0);
    const listed = sandbox.git('worktree', 'list');
    assert.deepEqual([listed.includes(job), listed.includes('unplugged')], [false, true]);
  });

  it('says what a worktree lacks, and works once setup and copy provide it', async () => {
    const sandbox = quickProject({
      stories: ['a', 'b'],
      files: {
        '.gitignore': '.env\ndeps\n',
        '.env': 'KEY=1\n',
        deps: '',
        'check.sh': 'test -f .env -a -f deps\n',
      },
      turns: writesOwnFile,
    });
    const refused = await ralph(sandbox, ['run', '--jobs', '2']);
    assert.equal(refused.code, 2);
    assert.match(refused.output, /not in a fresh worktree[^]*"setup"/);
    assert.equal(agentCalls(sandbox).length, 0);

    const config = JSON.parse(sandbox.read('.ralph/config.json'));
    sandbox.write({ '.ralph/config.json': { ...config, setup: 'touch deps', copy: ['.env'] } });
    const { code, output } = await ralph(sandbox, ['run', '--jobs', '2']);
    assert.equal(code, 0, output);
    assert.equal(sandbox.git('log', '--all', '--format=%H', '--', '.env', 'deps'), '');
  });
});
