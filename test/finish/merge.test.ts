import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { quickProject, worktrees, writesOwnFile } from '../parallel/project';
import { exits, nodeProject, nodeTest, scriptAgent, states, status } from '../support/cli';

const refs = (sandbox) => sandbox.git('for-each-ref', 'refs/heads');
const story = (id) => ({ id, title: `Story ${id}`, passes: false });

describe('finish', () => {
  it('catches what works only in this folder, and merges into the branch that the work began from', async () => {
    const sandbox = quickProject({
      stories: ['a', { id: 'b', verify: 'false' }],
      config: { branch: 'work' },
      files: {
        '.gitignore': '.env\ndeps\nversion.py\n',
        '.env': '',
        deps: '',
        'version.py': '',
        'check.sh': 'test -f .env -a -f deps\n',
      },
      turns: writesOwnFile,
    });
    sandbox.git('switch', '-qc', 'develop');
    await exits(0, sandbox, 'run', '--story', 'a');
    // The user has overruled its check.
    await exits(0, sandbox, 'approve', 'b');
    assert.match(
      await exits(1, sandbox, 'finish'),
      /Only claimed\n +a: Story a[^]*work is red[^]*source that git ignores: version\.py\n[^]*finish --fix/,
    );

    const config = JSON.parse(sandbox.read('.ralph/config.json'));
    sandbox.write({ '.ralph/config.json': { ...config, setup: 'touch deps', copy: ['.env'] } });
    assert.match(await exits(0, sandbox, 'finish', '--merge'), /work is merged into develop/);
    assert.equal(sandbox.git('branch', '--show-current'), 'develop');
    assert.equal(sandbox.git('branch', '--contains', 'work', '--format=%(refname:short)'), 'develop\nwork');
    assert.deepEqual(worktrees(sandbox), []);
    assert.match(await exits(0, sandbox, 'finish'), /develop has all of work already\.\n$/);
  });

  it("merges a worktree past an untracked plan and the user's edits, and keeps the review", async () => {
    const sandbox = quickProject({
      files: { 'both.txt': '1\n2\n3\n4\n5\n', 'early.txt': '1\n' },
      turns: {
        a: [{ write: { 'both.txt': 'agent\n2\n3\n4\n5\n' }, sh: 'echo agent >> early.txt' }],
        b: [{ write: { 'half.txt': '' }, say: '<blocked>Which currency?</blocked>' }],
      },
    });
    sandbox.write({
      '.ralph/prd.json': [story('a'), story('b')],
      'early.txt': '1\nuser\n',
      'mine.txt': 'mine\n',
    });
    await exits(1, sandbox, 'run', '--worktree');

    sandbox.write({
      '.ralph/prd.json': [story('a'), story('b'), story('c')],
      'both.txt': 'user\n2\n3\n4\n5\n',
    });
    const before = [refs(sandbox), sandbox.git('status', '--porcelain')];
    assert.match(await exits(2, sandbox, 'finish', '--merge'), /collide with the merge.*: both\.txt\n/);
    assert.deepEqual([refs(sandbox), sandbox.git('status', '--porcelain')], before);

    sandbox.write({ 'both.txt': '1\n2\n3\n4\nuser\n' });
    sandbox.git('add', 'both.txt');
    sandbox.write({ 'both.txt': '1\n2\n3\n4\nlater\n' });
    assert.match(await exits(2, sandbox, 'finish', '--merge'), /collide with the merge.*: both\.txt\n/);

    sandbox.git('restore', 'both.txt');
    fs.appendFileSync(path.join(worktrees(sandbox)[0], '.ralph/progress.md'), 'A late note\n');
    const output = await exits(0, sandbox, 'finish', '--merge');
    assert.match(sandbox.read('.ralph/progress.md'), /A late note/);
    assert.match(output, /Not done\n +b: Story b \(parked\)/);
    assert.equal(sandbox.read('both.txt'), 'agent\n2\n3\n4\nuser\n');
    assert.equal(sandbox.read('early.txt'), '1\nuser\nagent\n');
    assert.equal(
      sandbox.git('status', '--porcelain'),
      ' M .ralph/prd.json\n M .ralph/progress.md\n M both.txt\n?? mine.txt',
    );

    sandbox.git(.../Remove its worktree: +git (.*)/.exec(output)[1].split(' '));
    assert.deepEqual(states(sandbox), { a: 'done', b: 'parked', c: 'open' });
    assert.equal(status(sandbox).plan.stories[0].attempts.length, 1);
    assert.match(await exits(0, sandbox, 'report'), /Which currency\?/);
    await exits(0, sandbox, 'approve', 'b');
    assert.ok(sandbox.exists('half.txt'));
  });

  it('changes nothing on a red merge or a conflict, and the fix loop that it offers leads to the merge', async () => {
    const sandbox = quickProject({
      stories: ['a'],
      turns: [{ write: { 'left.txt': '', 'note.txt': 'a\n' } }],
    });
    await exits(0, sandbox, 'run', '--worktree');
    sandbox.write({ 'right.txt': '' }).commit();
    assert.match(await exits(1, sandbox, 'finish', '--merge'), /into main is red[^]*finish --merge --fix/);

    sandbox.write({ 'right.txt': null, 'note.txt': 'b\n', '.ralph/progress.md': 'Mine\n' }).commit();
    const before = refs(sandbox);
    assert.match(await exits(1, sandbox, 'finish', '--merge'), /conflicts with main[^]*note\.txt/);
    assert.equal(refs(sandbox), before);
    assert.equal(sandbox.git('status', '--porcelain'), '');

    scriptAgent(sandbox, [{ write: { 'note.txt': 'a\nb\n' } }]);
    const [work] = worktrees(sandbox);
    await exits(0, sandbox, 'finish', '--merge', '--fix');
    sandbox.git('-C', work, 'commit', '-q', '--allow-empty', '-m', 'What the fix lacks');
    assert.match(await exits(1, sandbox, 'finish', '--merge'), /conflicts with main/);
    sandbox.git('-C', work, 'reset', '-q', 'HEAD^');
    assert.equal((await exits(0, sandbox, 'finish', '--merge')).match(/Remove its worktree/g).length, 2);
    assert.equal(sandbox.read('note.txt'), 'a\nb\n');
    assert.match(sandbox.read('.ralph/progress.md'), /^Mine\n[^<]*\ba\b[^<]*$/);
    assert.match(await exits(0, sandbox, 'report'), /^# 1 of 1 stories done/);
  });

  it('does not tolerate tests that cannot load in a clean checkout', async () => {
    const config = { baseline: 'tolerate', verifiers: ['node --test'] };
    const files = {
      '.gitignore': 'version.js\n',
      'version.js': '',
      'add.js': "require('./version');\nexports.add = (a, b) => a + b;\n",
      'test/old.test.js': nodeTest('old', 'assert.fail()'),
    };
    const sandbox = nodeProject({ stories: ['a'], config, files, turns: writesOwnFile });
    await exits(0, sandbox, 'run');
    assert.match(
      await exits(1, sandbox, 'finish', '--merge'),
      /Final gate[^]*The base branch[^→]*git ignores: version\.js/,
    );
    const written = JSON.parse(sandbox.read('.ralph/config.json'));
    sandbox.write({ '.ralph/config.json': { ...written, copy: ['version.js'] } });
    assert.match(await exits(0, sandbox, 'finish', '--merge'), /Tolerated.*1 problem/);
  });

  it('tolerates what the run did and the base has too, and ticks a plan that git ignores', async () => {
    const config = { baseline: 'tolerate', verifiers: ['false', 'sh check.sh'] };
    const files = { '.gitignore': '.ralph\n', 'left.txt': '' };
    const sandbox = quickProject({ stories: ['a'], config, files, turns: writesOwnFile });
    await exits(0, sandbox, 'run', '--worktree');
    const worktree = (...args) => sandbox.git('-C', worktrees(sandbox)[0], ...args);
    worktree('mv', 'a.txt', 'right.txt');
    worktree('commit', '-qm', 'Break a check that is green on the base');
    await exits(1, sandbox, 'finish');
    worktree('reset', '-q', '--hard', 'HEAD^');
    assert.match(await exits(0, sandbox, 'finish', '--merge'), /Tolerated.*1 problem[^]*Remove its worktree/);
    assert.match(sandbox.read('.ralph/prd.json'), /"passes": true/);
    assert.ok(sandbox.exists('.ralph/progress.md'));
  });
});
