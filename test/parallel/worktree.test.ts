import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { agentCalls, ralph, scriptAgent, startRalph, states, status } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { quickProject, storyCommits, worktrees, writesOwnFile } from './project';

/** Makes every run so far look a year old. */
function age(sandbox) {
  const runs = sandbox.path('.git/ralph/runs');
  for (const run of fs.readdirSync(runs)) {
    const file = path.join(runs, run, 'journal.jsonl');
    const older = fs
      .readFileSync(file, 'utf8')
      .replace(/"at":(\d+)/g, (_, at) => `"at":${at - 365 * 86_400_000}`);
    fs.writeFileSync(file, older);
  }
}

describe('--worktree', () => {
  it("runs on a branch of its own, leaves the user's folder alone, and is followed from there", async () => {
    const sandbox = quickProject({
      stories: ['a', 'b'],
      config: { setup: 'touch deps', copy: ['.env'], maxAttempts: 1 },
      files: {
        '.gitignore': '.env\ndeps\n',
        '.env': 'KEY=1\n',
        'check.sh': 'test -f .env -a -f deps -a -f mine.txt\n',
      },
      turns: { ...writesOwnFile, b: [{ write: { 'b.txt': '' }, say: 'Should I go on?' }] },
    });
    sandbox.write({ 'mine.txt': 'not committed\n' });
    const start = sandbox.git('rev-parse', 'HEAD');

    const { code, output } = await ralph(sandbox, ['run', '--worktree']);

    assert.equal(code, 1, output);
    assert.deepEqual(states(sandbox), { a: 'done', b: 'parked' });
    assert.deepEqual([status(sandbox).run.root], worktrees(sandbox));

    assert.equal((await ralph(sandbox, ['approve', 'b'])).code, 0);
    assert.deepEqual(storyCommits(sandbox, status(sandbox).run.branch), ['a', 'b']);
    assert.doesNotMatch(sandbox.git('ls-tree', '--name-only', status(sandbox).run.branch), /mine|deps|\.env/);
    assert.equal(sandbox.git('rev-parse', 'HEAD', '--abbrev-ref', 'HEAD'), `${start}\nmain`);
    assert.equal(sandbox.git('status', '--porcelain', '--ignored'), '?? mine.txt\n!! .env');

    sandbox.git('merge', '-q', status(sandbox).run.branch);
    assert.equal(status(sandbox).plan.path, '.ralph/prd.json');
  });

  it('warns before stories that are done there are done again here', async () => {
    const sandbox = quickProject({ stories: ['a', 'b'], turns: writesOwnFile });
    const there = await ralph(sandbox, ['run', '--worktree', '--story', 'a']);
    assert.doesNotMatch(there.output, /Already done/);
    assert.match(
      (await ralph(sandbox, ['run'])).output,
      /Already done on the branch ralph\/\S+: a\. Merge it/,
    );
  });

  it('runs fix loops side by side; status and cancel know them all; the next start goes on where one stopped', async () => {
    const sandbox = quickProject({ turns: [{ write: { 'half.txt': 'half\n' }, hang: true }] });
    const fix = (file) => ['fix', '--worktree', '--verify', `test -f ${file}`];
    const runs = [startRalph(sandbox, fix('one')), startRalph(sandbox, fix('two'))];
    await until(() => agentCalls(sandbox).length === 2, runs.map((run) => run.output()).join(''));
    assert.deepEqual(
      status(sandbox).runs.map(({ state }) => state),
      ['running', 'running'],
    );

    assert.equal((await ralph(sandbox, ['cancel'])).code, 0);
    for (const run of runs) assert.equal((await run.done).code, 130);

    scriptAgent(sandbox, [{ sh: 'cp half.txt two' }]);
    const { code, output } = await ralph(sandbox, fix('two'));
    assert.equal(code, 0, output);
    assert.equal(worktrees(sandbox).length, 2);
    assert.equal(fs.readFileSync(path.join(status(sandbox).run.root, 'two'), 'utf8'), 'half\n');
  });

  it('removes an old worktree only if all its work exists elsewhere', async () => {
    const sandbox = quickProject({ turns: [{ sh: 'echo $$ > "work-$$"' }] });
    const start = async (...args) => {
      assert.equal((await ralph(sandbox, ['run', 'Work', '--worktree', ...args])).code, 0);
      return status(sandbox).run;
    };
    const [uncommitted, unmerged, merged] = [await start(), await start('--commit'), await start('--commit')];
    sandbox.git('merge', '-q', merged.branch);
    age(sandbox);
    const latest = await start();
    assert.deepEqual(worktrees(sandbox).sort(), [uncommitted.root, unmerged.root, latest.root].sort());
  });

  it('works for a package inside a monorepo', async () => {
    const sandbox = new Sandbox('日本 語');
    const config = { agent: scriptAgent(sandbox, writesOwnFile), verifiers: ['test -f here'] };
    const plan = [{ id: 'a', title: 'A', passes: false }];
    sandbox
      .write({ 'pkg/here': '', 'pkg/.ralph/config.json': config })
      .commit()
      .write({ 'pkg/.ralph/prd.json': plan });
    const { code, output } = await ralph(sandbox, ['run', '--worktree', '--jobs', '2'], { cwd: 'pkg' });
    assert.equal(code, 0, output);
    const { run } = status(sandbox, { cwd: 'pkg' });
    assert.equal(sandbox.git('show', `${run.branch}:pkg/a.txt`), 'done');
  });

  it('stops with the output of a setup command that fails', async () => {
    const sandbox = quickProject({ stories: ['a'], config: { setup: 'echo no such package; exit 1' } });
    const { code, output } = await ralph(sandbox, ['run', '--worktree']);
    assert.equal(code, 2);
    assert.match(output, /The setup command failed[^]*no such package/);
    assert.equal(agentCalls(sandbox).length, 0);
  });
});
