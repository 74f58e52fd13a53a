import assert from 'node:assert/strict';
import fs from 'node:fs';
import { planSaved, saveGuardrail } from '../../src/core/setup/user-edits';
import { ralph, states, status } from '../support/cli';
import { describePosix } from '../support/posix';
import {
  addUserWork,
  assertSecretNotStored,
  changed,
  closed,
  HANG,
  refs,
  release,
  run,
  runUntilHung,
  SECRET,
  setHook,
  shellProject,
  TICK_ALL,
  WORK,
} from './project';

const COMMIT_ALL = 'git add -A; git commit -qnm "All of it"';
const keptIn = (output) => /kept in\s+(refs\S+)/.exec(output)[1];

describePosix("the user's own work", () => {
  const habits = {
    'commits everything': `${WORK}; ${TICK_ALL}; ${COMMIT_ALL}`,
    stashes: `git stash -qu; ${WORK}`,
    resets: `git reset -q --hard; ${WORK}`,
  };
  for (const [habit, agent] of Object.entries(habits)) {
    it(`is neither lost nor committed when the agent ${habit}`, async () => {
      const sandbox = shellProject({ agent });
      const assertUserWork = addUserWork(sandbox);
      await run(sandbox);
      assert.deepEqual([closed(sandbox), changed(sandbox)], [['a'], ['a.txt']]);
      assertUserWork();
      assertSecretNotStored(sandbox);
    });
  }

  it('comes back after git clean -fdx, and so does an ignored plan', async () => {
    const sandbox = shellProject({
      agent: `git clean -qfdx -e .env; ${WORK}`,
      files: { '.gitignore': '.env\n.ralph/\n' },
    });
    const assertUserWork = addUserWork(sandbox);
    const config = sandbox.read('.ralph/config.json');
    // The configuration went with the rest, which costs the attempt.
    await run(sandbox, 1);
    assert.deepEqual([states(sandbox), sandbox.read('.ralph/config.json')], [{ a: 'parked' }, config]);
    assertUserWork();
  });

  const trespasses = {
    'removes .ralph': 'rm -rf .ralph',
    'edits the configuration': `echo '{ "verifiers": ["true"] }' > .ralph/config.json`,
    'edits a protected path': 'echo new > code.txt',
    'switches branch': `git switch -qc other; ${COMMIT_ALL}`,
    'amends a commit': 'git commit -qa --amend -m Other',
    'leaves a revert unfinished': 'git reset -q --hard; git revert -n HEAD',
  };
  for (const [trespass, script] of Object.entries(trespasses)) {
    it(`and the branch are put back when the agent ${trespass}`, async () => {
      const sandbox = shellProject({
        agent: `${script}; ${WORK}`,
        config: { branch: 'current', protect: ['code.txt'] },
      });
      const assertUserWork = addUserWork(sandbox);
      const state = () => [
        sandbox.git('status', '--porcelain', '--branch', '-uno'),
        sandbox.git('rev-parse', 'HEAD'),
      ];
      const before = state();
      await run(sandbox, 1);
      const [story] = status(sandbox).plan.stories;
      assert.deepEqual([story.state, story.reason.code], ['parked', 'forbidden']);
      assert.deepEqual(state(), before);
      assert.notEqual(sandbox.git('log', '--glob=refs/ralph/*', '--format=%H', '--', 'a.txt'), '');
      assertUserWork();
    });
  }

  it('that is ignored is never stored, committed or deleted, even with .gitignore emptied', async () => {
    const sandbox = shellProject({
      stories: ['bad', 'a', 'b'],
      agent: `: > .gitignore; ${WORK}; [ $RALPH_STORY_ID != bad ] || touch broken`,
    });
    const assertUserWork = addUserWork(sandbox);
    await run(sandbox, 1);
    assert.deepEqual(changed(sandbox), ['.gitignore', 'a.txt', 'b.txt']);
    assertUserWork();
    assertSecretNotStored(sandbox);
  });

  it("is named when the agent's own commit holds it", async () => {
    const sandbox = shellProject({ agent: `: > .gitignore; ${WORK}; ${COMMIT_ALL}` }).write({
      '.env': SECRET,
    });
    assert.match(await run(sandbox), /not its work: \.env/);
    assert.deepEqual([changed(sandbox), sandbox.read('.env')], [['.gitignore', 'a.txt'], SECRET]);
  });

  it('is committed, and named, where the agent edits it too', async () => {
    const sandbox = shellProject({ agent: 'echo more >> dirty.txt' }).write({ 'dirty.txt': 'mine\n' });
    await run(sandbox);
    assert.equal(sandbox.git('show', 'HEAD:dirty.txt'), 'mine\nmore');
    assert.deepEqual(status(sandbox).plan.stories[0].attempts[0].findings, [
      { kind: 'user-files', files: ['dirty.txt'] },
    ]);
  });

  it('is committed, and named, where the agent moves it', async () => {
    const sandbox = shellProject({ agent: 'mv old.txt new.txt' }).write({ 'old.txt': 'mine\n' });
    assert.match(await run(sandbox), /part of this work.*old\.txt/);
    assert.deepEqual([sandbox.git('show', 'HEAD:new.txt'), sandbox.exists('old.txt')], ['mine', false]);
  });

  for (const [how, agent, content] of [
    ['to where it may not write', 'mkdir vendor; mv old.txt vendor', 'mine\n'],
    ['and empties', 'mv old.txt new.txt; : > new.txt', 'mine\n'],
    ['only in seeming, as it is empty', 'rm old.txt; touch new.txt', ''],
  ]) {
    it(`comes back where the agent moves it ${how}`, async () => {
      const sandbox = shellProject({ agent, config: { protect: ['vendor/**'] } }).write({
        'old.txt': content,
      });
      await ralph(sandbox, ['run']);
      assert.equal(sandbox.read('old.txt'), content);
    });
  }

  it('goes with unfinished work in the same file, with a warning', async () => {
    const sandbox = shellProject({
      agent: 'echo more >> code.txt; touch broken',
      config: { maxAttempts: 3 },
    });
    await run(sandbox, 1, ['--max-iterations=1']);
    assert.doesNotMatch(
      await run(sandbox.write({ 'other.txt': '' }), 1, ['--max-iterations=1']),
      /Edited since/,
    );
    assert.match(
      await run(sandbox.write({ 'code.txt': 'mine\n' }), 1),
      /Edited since the last run: code\.txt\./,
    );
    assert.match(sandbox.git('show', `${refs(sandbox, 'refs/ralph/parked')[0]}:code.txt`), /^mine/);
  });

  it("stays through parking, which reverts the agent's commits with a new one", async () => {
    const sandbox = shellProject({
      agent: `echo more >> dirty.txt; echo more >> partly.txt; touch broken; ${COMMIT_ALL}`,
    });
    const assertUserWork = addUserWork(sandbox);
    await run(sandbox, 1);
    assert.match(sandbox.git('log', '--format=%s'), /^revert: .*\nchore: .*\nAll of it\nStart$/);
    assert.deepEqual([changed(sandbox), sandbox.exists('broken')], [[], false]);
    assert.match(sandbox.git('show', `${refs(sandbox, 'refs/ralph/parked')[0]}:dirty.txt`), /mixed\nmore$/);
    assertUserWork();
  });

  it('includes a plan and a guardrail saved during a turn, but not the ticks that the editor showed', async () => {
    const sandbox = shellProject({
      stories: ['a', 'b'],
      agent: `cat > "$HOME/prompt"; ${WORK}; ${TICK_ALL}; ${HANG}`,
    });
    const runner = await runUntilHung(sandbox);
    const file = sandbox.path('.ralph/prd.json');
    const before = fs.readFileSync(file);
    const [a, b] = JSON.parse(before.toString());
    sandbox.write({ '.ralph/prd.json': [a, { ...b, title: 'My new title' }] });
    planSaved(sandbox.root, file, before, fs.readFileSync(file));
    saveGuardrail(sandbox.root, 'Never touch the ledger.');
    release(runner);

    assert.equal((await runner.done).code, 0);
    assert.deepEqual(closed(sandbox), ['a', 'b']);
    const prompt = fs.readFileSync(`${sandbox.home}/prompt`, 'utf8');
    for (const text of ['My new title', 'Never touch the ledger.']) assert.ok(prompt.includes(text), text);
  });

  it('includes the plan: stories that the agent drops or rewrites come back', async () => {
    const sandbox = shellProject({
      stories: ['a', 'b'],
      agent: `${WORK}; echo '[{"id":"a","title":"Easy"}]' > .ralph/prd.json`,
    });
    const plan = sandbox.read('.ralph/prd.json');
    const ref = keptIn(await run(sandbox));
    assert.equal(sandbox.read('.ralph/prd.json'), plan.replaceAll('false', 'true'));
    assert.match(sandbox.git('show', `${ref}:.ralph/prd.json`), /Easy/);
  });
});

describePosix('a commit hook', () => {
  it('that refuses the files is a failed check, not a wrong message, and its words reach the next attempt', async () => {
    const sandbox = shellProject({
      agent: `${WORK}; grep -q 'Sign it' && touch signed`,
      config: { maxAttempts: 2 },
    });
    setHook(sandbox, 'pre-commit', '[ -e signed ] || { echo Sign it; exit 1; }');
    setHook(sandbox, 'commit-msg', 'true');
    assert.doesNotMatch(await run(sandbox), /commitMessage/);
    assert.deepEqual(
      status(sandbox).plan.stories[0].attempts.map(({ verdict }) => verdict.reason?.code),
      ['commit-hook', undefined],
    );
    assert.equal(sandbox.read('.ralph/progress.md').match(/done/g).length, 1);
  });

  const rewriters = {
    'formats a file and fails': 'grep -q formatted a.txt || { echo formatted > a.txt; exit 1; }',
    'stamps a file every time': 'echo formatted $$ > a.txt; git add a.txt',
    'stages everything': 'echo formatted > a.txt; git add -A',
  };
  for (const [what, hook] of Object.entries(rewriters)) {
    it(`that ${what} ends in one commit of the story alone`, async () => {
      const sandbox = shellProject();
      setHook(sandbox, 'pre-commit', hook);
      const assertUserWork = addUserWork(sandbox);
      await run(sandbox);
      assert.deepEqual([closed(sandbox), changed(sandbox)], [['a'], ['a.txt']]);
      assert.match(sandbox.git('show', 'HEAD:a.txt'), /formatted/);
      assert.equal(sandbox.git('status', '--porcelain', 'a.txt', '.ralph'), '');
      assertUserWork();
    });
  }

  it('that breaks the checks closes nothing', async () => {
    const sandbox = shellProject();
    setHook(sandbox, 'pre-commit', 'touch broken; git add broken');
    await run(sandbox, 1);
    assert.deepEqual(
      [states(sandbox), changed(sandbox), sandbox.exists('broken')],
      [{ a: 'parked' }, [], false],
    );
  });

  it("that refuses unfinished work does not stop the run when the agent's commit has to be tidied", async () => {
    const sandbox = shellProject({
      agent: `if [ -e broken ]; then rm broken; else ${WORK}; touch broken; ${COMMIT_ALL}; fi`,
      config: { maxAttempts: 2 },
    });
    setHook(sandbox, 'pre-commit', 'test ! -e broken');
    const assertUserWork = addUserWork(sandbox);
    const ref = /moved to\s+(refs[^\s,]+)/.exec(await run(sandbox))[1];
    assert.equal(sandbox.git('log', '-1', '--format=%s', `${ref}^`), 'All of it');
    assert.deepEqual(changed(sandbox), ['a.txt']);
    assertUserWork();
  });
});
