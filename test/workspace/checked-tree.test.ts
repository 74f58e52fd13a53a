import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { addUserWork, changed, closed } from '../faults/project';
import { exits, ralph } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  DO_IT,
  fileAt,
  isGreenInClone,
  isKept,
  land,
  landed,
  once,
  projectFor,
  storyOf,
  ways,
  whileChecking,
} from './ways';

const NOT_SPOILT = { 'test/check.sh': '! grep -qs spoilt *.txt\n' };

describePosix('the commit is the tree that was checked', () => {
  for (const way of ways('--worktree', 'approve')) {
    it(`when one attempt commits a file and the next changes it back: ${way}`, async () => {
      const sandbox = projectFor(way, {
        files: NOT_SPOILT,
        agent: `${once('echo spoilt > code.txt; git commit -qam Half; exit')}; echo old > code.txt; ${DO_IT}`,
      });
      const { tip } = await landed(sandbox, way);
      assert.deepEqual(changed(sandbox, sandbox.git('rev-list', '--max-parents=0', tip), tip), ['a.txt']);
    });
  }

  it('when one attempt commits a new file and the next deletes it', async () => {
    const sandbox = projectFor('run', {
      agent: `${once('touch broken; git add broken; git commit -qm Half; exit')}; rm broken; ${DO_IT}`,
    });
    const assertUserWork = addUserWork(sandbox);
    await landed(sandbox, 'run');
    assert.deepEqual(changed(sandbox), ['a.txt']);
    assertUserWork();
  });

  it('when the agent has told git to assume that its file is unchanged', async () => {
    const sandbox = projectFor('run', {
      agent: `git update-index --assume-unchanged code.txt; echo new > code.txt; ${DO_IT}`,
    });
    assert.equal(fileAt(sandbox, (await landed(sandbox, 'run')).tip, 'code.txt'), 'new');
  });
});

describePosix('while the checks run', () => {
  for (const way of ways('approve')) {
    it(`a stash closes nothing without its code: ${way}`, async () => {
      const sandbox = projectFor(way, { verifiers: [whileChecking(way, 'git stash -uq')] });
      const { code, tip, output } = await land(sandbox, way);
      assert.equal(code === 0, fileAt(sandbox, tip, 'a.txt') === 'done', output);
      if (code !== 0) assert.equal(sandbox.git('log', '--grep=^Ralph-Story', tip), '', output);
      assert.ok(isKept(sandbox, 'done'));
    });
  }

  for (const way of ways('a chat')) {
    it(`another branch stops it, and gets no commit: ${way}`, async () => {
      const sandbox = projectFor(way, { verifiers: [whileChecking(way, 'git switch -qc topic-$((6 * 7))')] });
      const start = sandbox.git('rev-parse', 'HEAD');
      const { code, output, root } = await land(sandbox, way);
      assert.notEqual(code, 0, output);
      assert.match(output, /topic-42/);
      assert.equal(sandbox.git('rev-list', '--branches'), start, output);
      assert.equal(sandbox.git('-C', root, 'branch', '--show-current'), 'topic-42');
      assert.ok(isKept(sandbox, 'done'));
    });
  }

  // Approval asks only that the work makes nothing worse.
  for (const way of ways('a prompt with --commit', 'approve')) {
    it(`a commit of the user's that breaks them is checked too: ${way}`, async () => {
      const commit = 'touch broken; git add broken; git commit -qm Mine broken';
      const sandbox = projectFor(way, { verifiers: [whileChecking(way, commit)] });
      const { code, tip, output } = await land(sandbox, way);
      assert.equal(code === 0, isGreenInClone(sandbox, tip), output);
      assert.match(sandbox.git('log', '--format=%s', tip), /^Mine$/m);
    });
  }

  it("a harmless commit of the user's costs no attempt, and stays", async () => {
    const commit = 'echo mine > dirty.txt; git commit -qm Mine dirty.txt';
    const sandbox = projectFor('run', {
      verifiers: [whileChecking('run', commit)],
      config: { maxAttempts: 1 },
    });
    await landed(sandbox, 'run');
    assert.deepEqual([changed(sandbox, 'HEAD^'), fileAt(sandbox, 'HEAD', 'dirty.txt')], [['a.txt'], 'mine']);
  });

  it("the user's saves stay theirs", async () => {
    const save = 'echo mine > dirty.txt; echo mine > notes.txt';
    const sandbox = projectFor('run', {
      verifiers: [whileChecking('run', save)],
      config: { maxAttempts: 1 },
    });
    await landed(sandbox, 'run');
    assert.equal(sandbox.git('status', '--porcelain'), ' M dirty.txt\n?? notes.txt');
  });

  it("a save that spoils the agent's file is not committed unchecked", async () => {
    const sandbox = projectFor('run', {
      files: NOT_SPOILT,
      verifiers: [whileChecking('run', 'echo spoilt >> a.txt')],
      config: { maxAttempts: 1 },
    });
    await exits(1, sandbox, 'run');
    assert.deepEqual([closed(sandbox), isKept(sandbox, 'spoilt')], [[], true]);
  });
});

describePosix('what a verifier writes', () => {
  for (const way of ways('--jobs')) {
    it(`is committed with the work, where it formats or generates a file: ${way}`, async () => {
      const sandbox = projectFor(way, {
        files: { 'list.gen': 'code.txt\n' },
        agent: `${DO_IT}; echo rough > code.txt`,
        verifiers: ['text=$(sed s/rough/neat/ code.txt); echo "$text" > code.txt', 'ls [ac]*.txt > list.gen'],
      });
      const { tip, root } = await landed(sandbox, way);
      assert.deepEqual(
        [fileAt(sandbox, tip, 'code.txt'), fileAt(sandbox, tip, 'list.gen')],
        ['neat', 'a.txt\ncode.txt'],
      );
      assert.equal(sandbox.git('-C', root, 'status', '--porcelain', '--', ':!.ralph'), '');
    });
  }

  for (const way of ways('ci land')) {
    it(`is checked again, where it spoils what an earlier one passed: ${way}`, async () => {
      const sandbox = projectFor(way, {
        files: NOT_SPOILT,
        verifiers: ['[ ! -e a.txt ] || [ -n "$ELSEWHERE" ] || echo spoilt > a.txt'],
      });
      const { code, tip, output } = await land(sandbox, way);
      assert.ok(isGreenInClone(sandbox, tip), output);
      assert.equal(code === 0, fileAt(sandbox, tip, 'a.txt') === 'done', output);
    });
  }

  for (const way of ways('fix --commit')) {
    it(`is left out where it never settles: ${way}`, async () => {
      const sandbox = projectFor(way, { files: { 'stamp.gen': '0\n' }, verifiers: ['echo $$ > stamp.gen'] });
      assert.equal(fileAt(sandbox, (await landed(sandbox, way)).tip, 'stamp.gen'), '0');
    });
  }

  it('is named once in a run where it never settles, and its reports are not committed', async () => {
    const sandbox = projectFor('run', {
      stories: ['a', 'b'],
      agent: 'echo done > "$RALPH_STORY_ID.txt"',
      files: { 'stamp.gen': '0\n', 'test/check.sh': 'echo $$ > stamp.gen; echo $$ > report.xml\n' },
    });
    const { output } = await landed(sandbox, 'run');
    assert.equal(output.split('stamp.gen').length, 2, output);
    assert.deepEqual(changed(sandbox), ['a.txt', 'b.txt']);
  });

  it("does not take the user's edit of that file into the commit", async () => {
    const sandbox = projectFor('run', {
      verifiers: ['text=$(sed s/rough/neat/ dirty.txt); echo "$text" > dirty.txt'],
    });
    sandbox.write({ 'dirty.txt': 'rough and mine\n' });
    await landed(sandbox, 'run');
    assert.deepEqual([changed(sandbox), sandbox.read('dirty.txt')], [['a.txt'], 'neat and mine\n']);
  });

  it('costs no second run of the checks where it is nothing', async () => {
    const sandbox = projectFor('run', {
      stories: ['a', 'b'],
      verifiers: ['[ ! -e a.txt ] || echo >> "$HOME/count"'],
    });
    await exits(1, sandbox, 'run', '--max-iterations=1');
    assert.equal(fs.readFileSync(path.join(sandbox.home, 'count'), 'utf8'), '\n');
  });
});

describePosix('undo', () => {
  it("commits the story's reversal and nothing of the user's", async () => {
    const sandbox = projectFor('run', {
      agent: `${DO_IT}; echo new > code.txt; git commit -qm Mine code.txt`,
    });
    await landed(sandbox, 'run');
    const assertUserWork = addUserWork(sandbox);
    sandbox.git('gc', '-q', '--prune=now');
    await exits(0, sandbox, 'undo', 'a');
    assert.deepEqual([changed(sandbox), storyOf(sandbox).state], [[], 'open']);
    assertUserWork();
  });

  it("does not overwrite the user's edit of the story's file", async () => {
    const sandbox = projectFor('run');
    await landed(sandbox, 'run');
    sandbox.write({ 'a.txt': 'done\nmine\n' });
    await ralph(sandbox, ['undo', 'a']);
    assert.match(sandbox.read('a.txt'), /mine/);
    assert.notEqual(fileAt(sandbox, 'HEAD', 'a.txt'), 'done\nmine');
  });
});
