import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ralph, states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import { Sandbox } from '../support/sandbox';
import { addUserWork, changed, closed, outside, refs, run, shellProject, WORK } from './project';

/** One story that is parked and one that is committed, whatever else the agent does for each. */
const twoStories = ({ bad = 'true', good = 'true', ...rest } = {}) =>
  shellProject({
    stories: ['bad', 'good'],
    agent: `${WORK}; if [ $RALPH_STORY_ID = bad ]; then touch broken; ${bad}; else ${good}; fi`,
    ...rest,
  });

async function runBoth(sandbox, cwd = '.') {
  await run(sandbox, 1, [], { cwd });
  assert.deepEqual(states(sandbox, { cwd }), { bad: 'parked', good: 'done' });
}

const branchOf = (sandbox) => sandbox.git('branch', '--show-current');

describePosix('a repository as it is', () => {
  it('with no commit and no identity', async () => {
    const sandbox = twoStories({
      commit: false,
      bad: 'git add -A; git -c user.name=A -c user.email=a@example.com commit -qm Mine',
    });
    fs.writeFileSync(`${sandbox.home}/.gitconfig`, '[user]\nuseConfigOnly = true\n');
    sandbox.git('add', 'code.txt');
    await runBoth(sandbox);
    assert.equal(sandbox.git('ls-tree', '--name-only', 'HEAD'), '.ralph\ngood.txt');
    assert.equal(sandbox.git('status', '--porcelain', 'code.txt', 'dirty.txt'), 'A  code.txt\n?? dirty.txt');
    assert.equal(sandbox.git('log', '-1', '--format=%an'), 'Ralph Loop');
  });

  it('with no commit, where the loop makes the first', async () => {
    const sandbox = twoStories({ commit: false });
    await runBoth(sandbox);
    assert.equal(sandbox.git('rev-list', '--count', 'HEAD'), '1');
  });

  it('on a detached HEAD', async () => {
    const sandbox = twoStories({ bad: 'git switch -q main' });
    sandbox.git('switch', '-q', '--detach');
    await runBoth(sandbox);
    assert.deepEqual([branchOf(sandbox), changed(sandbox)], ['', ['good.txt']]);
  });

  it('in the middle of a merge is refused, and left alone', async () => {
    const sandbox = shellProject();
    sandbox.git('switch', '-qc', 'other');
    sandbox.write({ 'code.txt': 'other\n' }).commit('Other').git('switch', '-q', 'main');
    sandbox.git('merge', '--no-ff', '--no-commit', 'other');
    assert.match(await run(sandbox, 2), /git merge --abort/);
    assert.deepEqual([branchOf(sandbox), sandbox.exists('.git/MERGE_HEAD')], ['main', true]);
  });

  it('with a submodule and nested repositories', async () => {
    const library = new Sandbox().write({ 'lib.txt': 'lib\n' }).commit();
    const sandbox = twoStories({
      bad: 'git add -A -- . ":!empty"; git commit -qm Mine',
      good: 'git init -q fresh',
    });
    for (const name of ['sub', 'absent'])
      sandbox.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library.root, name);
    sandbox.commit().git('submodule', '-q', 'deinit', 'absent');
    sandbox.git('-C', 'sub', 'commit', '-q', '--allow-empty', '-m', 'Moved on');
    sandbox.git('clone', '-q', library.root, 'nested');
    sandbox.git('init', '-q', 'empty');
    const files = { 'sub/lib.txt': 'mine\n', 'nested/lib.txt': 'mine\n', 'empty/new.txt': 'mine\n' };
    const before = sandbox.write(files).git('status', '--porcelain');
    await runBoth(sandbox);
    assert.deepEqual(changed(sandbox), ['good.txt']);
    assert.equal(sandbox.git('status', '--porcelain', '--', ':!fresh'), before);
    for (const file of Object.keys(files)) assert.equal(sandbox.read(file), 'mine\n');
  });

  it('in a linked worktree, which has a state of its own', async () => {
    const sandbox = twoStories();
    const linked = outside(sandbox, 'linked');
    sandbox.git('worktree', 'add', '-q', '-b', 'feature', linked);
    await runBoth(sandbox, '../linked');
    assert.deepEqual(changed(sandbox, 'main', 'feature'), ['good.txt']);
    assert.deepEqual(
      [states(sandbox), sandbox.git('status', '--porcelain')],
      [{ bad: 'open', good: 'open' }, ''],
    );
  });

  it('with line ends and filters that git converts', async () => {
    const files = {
      'crlf.txt': 'a\r\nb\r\n',
      'lf.txt': 'a\nb\n',
      'mixed.bat': 'a\r\nb\n',
      'book.nb': 'code\noutput\n',
    };
    const sandbox = twoStories({
      files: { '.gitattributes': '*.bat text eol=crlf\n*.nb filter=strip\n', ...files },
      bad: `for file in ${Object.keys(files).join(' ')}; do echo more >> $file; done`,
      good: String.raw`printf 'new\r\n' > new.txt`,
      commit: false,
    });
    sandbox.git('config', 'core.autocrlf', 'true');
    for (const [key, value] of Object.entries({ clean: 'grep -v output', smudge: 'cat', required: 'true' }))
      sandbox.git('config', '--global', `filter.strip.${key}`, value);
    await runBoth(sandbox.commit());
    for (const [file, content] of Object.entries(files)) assert.equal(sandbox.read(file), content);
    assert.deepEqual(changed(sandbox), ['good.txt', 'new.txt']);
    assert.equal(sandbox.git('cat-file', '-s', 'HEAD:new.txt'), '4');
    assert.equal(sandbox.git('diff', 'HEAD'), '');
  });

  it('with links, and files that turn into folders', async () => {
    const reshape =
      'rm code.txt; mkdir code.txt; echo x > code.txt/in; rm -r folder; ln -s ../elsewhere folder; rm link; echo x > link';
    const sandbox = twoStories({
      files: { 'folder/file': 'inside\n' },
      bad: reshape,
      good: `test -L link && test -f code.txt && { ${reshape}; }`,
    });
    fs.symlinkSync('dirty.txt', sandbox.link('ln').path('link'));
    await runBoth(sandbox.write({ '../elsewhere/file': 'outside\n' }).commit());
    assert.deepEqual(changed(sandbox), [
      'code.txt',
      'code.txt/in',
      'folder',
      'folder/file',
      'good.txt',
      'link',
    ]);
    assert.deepEqual(
      [sandbox.read('../elsewhere/file'), sandbox.git('status', '--porcelain')],
      ['outside\n', ''],
    );
  });

  it('as a package of a monorepo, with an ignored plan, and spaces and Japanese in its path', async () => {
    const at = 'packages/注文 api/';
    const sandbox = twoStories({
      name: '私の project',
      at,
      files: { '.gitignore': '.env\n.ralph/\n' },
      bad: 'rm ../../code.txt; git add -A; git commit -qm Mine',
      good: 'echo more >> ../../code.txt',
    });
    const assertUserWork = addUserWork(sandbox);
    await runBoth(sandbox, `${at}test`);
    assert.deepEqual(changed(sandbox), ['code.txt', `${at}good.txt`]);
    assert.deepEqual([sandbox.read('code.txt'), sandbox.git('ls-files', `${at}.ralph`)], ['old\nmore\n', '']);
    assertUserWork();
  });

  it('with ids, titles and file names that look like shell, refs, pathspecs or options', async () => {
    const ids = ['../..@{1}.lock', '--force $(touch oops)', '# `touch oops`; 物語'];
    const names = ['*', '--all', ':(top)x', 'a\nb', 'q"\\ $x'];
    const sandbox = shellProject({
      stories: ids.map((id) => ({ id, title: `-m '$(touch oops)'\n\nRalph-Story: other` })),
      agent: `for name in ${names.map((name) => `'${name}'`).join(' ')}; do echo x >> "./$name"; done; [ $RALPH_ITERATION != 1 ] || touch broken`,
    });
    const assertUserWork = addUserWork(sandbox);
    await run(sandbox, 1);
    assert.deepEqual([closed(sandbox), refs(sandbox, 'refs/ralph/parked').length], [ids.slice(1), 1]);
    assert.deepEqual(
      sandbox
        .git('diff', '--name-only', '-z', '--diff-filter=A', 'main', 'HEAD', '--', ':!.ralph')
        .split('\0'),
      [...names, ''],
    );
    assert.equal((await ralph(sandbox, ['undo', ids[2]])).code, 0);
    assert.deepEqual([sandbox.read('*'), sandbox.exists('oops')], ['x\n', false]);
    assertUserWork();
  });
});

describePosix("the plan's branch", () => {
  it('is made once, and is gone back to with its own plan', async () => {
    const stories = ['a', 'b'].map((id) => ({ id, title: id, passes: false }));
    const sandbox = shellProject({
      files: { '.ralph/prd.json': { branchName: 'ralph/注文', userStories: stories } },
    });
    await run(sandbox, 1, ['--max-iterations', '1']);
    sandbox.git('switch', '-q', 'main');
    await run(sandbox);
    assert.deepEqual([branchOf(sandbox), closed(sandbox)], ['ralph/注文', ['a', 'b']]);
    assert.equal(status(sandbox).run.iteration, 1);
  });
});
