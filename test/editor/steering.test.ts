import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { derivedId } from '../../src/core/plan/ids';
import { exists } from '../../src/core/process/identity';
import { agentCalls, nodeProject, ralph, scriptAgent, startRalph, status } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { until } from '../support/until';
import { see, seeNo, seeText } from './support/editor';
import { needsWindows } from './support/windows';

describe('steering a loop from the editor', function () {
  this.timeout(400_000);
  const windows = needsWindows();
  let editor, project;

  before(async () => {
    project = nodeProject({
      config: { verifiers: ['true'], maxAttempts: 1, protect: ['notes.txt'] },
      files: { 'notes.txt': 'Notes\n', 'PRD.md': '- [ ] Begin\n' },
    });
    editor = await windows.open(project.root);
    await editor.openRalph();
  });

  const work = { sh: 'echo done > "$RALPH_STORY_ID.txt"' };
  const workOnceOpen = (gate) => ({
    sh: `until test -f ${project.dir}/${gate}; do sleep 0.1; done; ${work.sh}`,
  });
  const open = (gate) => project.write({ [`../${gate}`]: '' });
  const calledFor = (id) =>
    until(() => agentCalls(project).findLast(({ env }) => env.RALPH_STORY_ID === id), id);

  /** Starts a loop on this plan from a terminal. */
  function run(plan, turns, ...flags) {
    scriptAgent(project, { '*': [work], ...turns });
    project.write({ 'PRD.md': `${plan.join('\n')}\n` }).commit('Plan');
    afterThisTest(() => ralph(project, ['cancel']));
    return startRalph(project, ['run', ...flags]);
  }

  /** The editor asks once for each command. */
  async function allowIfAsked(next) {
    await see(editor.dialog.or(next).first());
    if (await editor.dialog.isVisible()) await editor.allow();
    await see(next);
  }

  it("takes what is saved for the user's, during a turn and after a crash, and names Markdown stories once", async () => {
    const [cart, tax] = ['Add up the cart', 'Add sales tax'].map(derivedId);
    const runner = run(['- [ ] Add up the cart', '- [ ] Add sales tax', '', 'Remarks'], {
      [cart]: [workOnceOpen('cart')],
      [tax]: [{ hang: true }, work],
    });
    await calledFor(cart);
    await seeText(editor.counter, '"Add up the cart"');
    await editor.openFile('notes.txt');
    await editor.typeAfter('Notes', ' of mine');
    await editor.save();

    // The buffer misses the tick, which leaves the file's size the same.
    await editor.row('Add sales tax').click();
    await editor.typeAfter('Remarks', ' of mine');
    open('cart');
    const orphan = (await calledFor(tax)).pid;
    await editor.save();
    await see(editor.notification('keeps both changes'));
    assert.match(project.read('PRD.md'), /^- \[x\] Add up the cart\n[^]*Remarks of mine/);
    assert.equal(project.git('status', '--porcelain', 'notes.txt'), ' M notes.txt');

    await editor.command('Ralph: Add a Story');
    await editor.answer('Say what the story', '領収書を出力する');
    await see(editor.row(/^領収書を出力する$/));

    runner.child.kill('SIGKILL');
    await see(editor.row('Story loop', `its agent still runs: process ${orphan}`));
    await editor.openFile('config.json');
    await editor.typeAfter('"maxAttempts"', ' // Mine.');
    await editor.save();
    await editor.press('Story loop', 'Resume the Loop');
    await allowIfAsked(editor.row('領収書を出力する', 'claimed'));
    await see(editor.row('Story loop', 'Complete'));
    assert.match(project.read('.ralph/config.json'), /Mine\./);
    assert.equal(project.read('notes.txt'), 'Notes of mine\n');
    assert.equal(agentCalls(project).filter(({ env }) => env.RALPH_STORY_ID === cart).length, 1);
    await until(() => !exists(orphan), 'the agent that was left to end');

    // A tick that the user takes away stays away.
    await editor.row('Add sales tax').click();
    await editor.editorText('[x] Add sales tax').click();
    for (const key of ['Home', ...Array(3).fill('ArrowRight'), 'Delete', 'Space'])
      await editor.page.keyboard.press(key);
    await editor.save();
    await see(editor.row(/^Add sales tax · \d+ attempt/));
  });

  it('reaches a loop in a worktree: edits, a queued skip and stop, Resume, an approval and an answer', async () => {
    await editor.command('View: Close All Editors');
    const plan = [
      '- [ ] S-1: Pack',
      '- [ ] S-2: Choose a colour',
      '- [ ] S-3: Weigh <!-- ralph {"verify":"test -f never"} -->',
      '- [ ] S-4: Send',
      '- [ ] S-5: Track <!-- ralph {"dependsOn":["S-4"]} -->',
    ];
    const asks = { say: '<blocked>Teal or red?</blocked>' };
    const runner = run(plan, { 'S-1': [workOnceOpen('pack')], 'S-2': [asks, work] }, '--worktree');
    const { cwd: worktree } = await calledFor('S-1');
    runner.child.kill('SIGKILL');
    await editor.press(/^Story loop · Interrupted/, 'Resume the Loop');
    await allowIfAsked(editor.row('Story loop', 'Running'));
    await until(() => agentCalls(project).filter(({ cwd }) => cwd === worktree).length === 2);
    await see(editor.row('S-1', 'running'));

    // One edit in the user's own copy, and the rest from the tree.
    await editor.openFile('PRD.md');
    await editor.typeAfter('Choose a colour', ' first');
    await editor.save();
    await see(editor.row('S-2 Choose a colour first'));
    await editor.command('Ralph: Add a Story');
    await editor.answer('Say what the story', 'Wrap');
    await editor.row('S-6 Wrap').dragTo(editor.row('S-2'));
    await seeText(editor.sidebar.getByRole('treeitem').nth(1), 'S-6');
    await see(editor.editorText('S-6: Wrap'));
    await until(async () =>
      /S-6.*S-2/s.test(await editor.page.locator('.part.editor .view-lines').innerText()),
    );
    await editor.typeAfter('S-6: Wrap', ' it up');
    await editor.save();

    await editor.command('Ralph: Skip Story');
    await editor.choice('S-4').click();
    await seeText(editor.dialog, 'S-5 Track');
    await editor.dialog.getByRole('button', { name: 'Skip Them Too' }).click();
    for (const id of ['S-4', 'S-5']) await see(editor.row(id, 'skip queued'));
    await editor.command('Ralph: Stop After This Iteration');
    await seeText(editor.counter, 'stops after this iteration');
    open('pack');
    await see(editor.row('S-5', 'skipped'));
    await see(editor.row('Story loop', 'Cancelled'));

    await editor.command('Notifications: Clear All Notifications');
    await editor.press(/^Story loop · Cancelled/, 'Resume the Loop');
    await see(editor.row('S-2', 'Teal or red?'));
    await see(editor.notification('Story S-2 asks: Teal or red?'));
    await see(editor.row('Story loop', 'Stuck'));
    assert.match((await calledFor('S-6')).prompt, /Wrap it up/);

    await editor.command('Ralph: Approve Story');
    await editor.choice('S-2').click();
    await seeText(editor.dialog, 'Teal or red?');
    await editor.page.keyboard.press('Escape');
    await editor.command('Ralph: Approve All');
    await see(editor.choice('S-3'));
    await seeNo(editor.choice('S-2'));
    await editor.page.keyboard.press('Enter');
    await see(editor.row('S-3', 'approved'));
    await see(editor.notification('still wait: S-2'));

    await editor.expand('S-2');
    await editor.press('S-2', 'Answer');
    await editor.answer('Teal or red?', 'Teal, please');
    await see(editor.row('S-2', 'claimed'));
    const { run: last, plan: shown } = await until(() => {
      const now = status(project);
      return now.run.outcome && now;
    });
    assert.deepEqual([last.outcome, last.root], ['complete', worktree]);
    assert.equal(
      shown.stories.map(({ id, evidence, state }) => `${id} ${evidence ?? state}`).join(),
      'S-1 claimed,S-6 claimed,S-2 claimed,S-3 approved,S-4 skipped,S-5 skipped',
    );
    assert.match((await calledFor('S-2')).prompt, /Choose a colour first[^]*Teal, please/);
    assert.deepEqual(
      [fs.existsSync(path.join(worktree, 'S-2.txt')), project.exists('S-2.txt')],
      [true, false],
    );
  });

  it('goes on from the next story that waits, after a decision in the report from the keyboard', async () => {
    const asks = [{ say: '<blocked>Which?</blocked>' }];
    await run(['- [ ] K-1: One', '- [ ] K-2: Two', '- [ ] K-3: Three'], { '*': asks }).done;
    await editor.command('Ralph: Open Report');
    const card = (id) => editor.report.locator('.needs-you article').filter({ hasText: id });
    await see(card('K-3'));
    await card('K-2').getByText('Which?').click();
    await card('K-2').getByRole('link', { name: 'Skip' }).press('Enter');
    await see(card('K-3').and(editor.report.locator(':focus')));
    await seeNo(card('K-2'));
  });

  it('merges a worktree from the report past an untracked plan, and keeps the review once it is removed', async () => {
    await editor.command('Notifications: Clear All Notifications');
    scriptAgent(project, { 'M-1': [{ ...work, say: 'I wrote it down. <promise>COMPLETE</promise>' }] });
    project.write({ 'PRD.md': null }).commit('No plan');
    project.write({ '.ralph/prd.json': [{ id: 'M-1', title: 'Merge me', passes: false }] });
    assert.equal((await ralph(project, ['run', '--worktree'])).code, 0);
    const { cwd: worktree } = await calledFor('M-1');
    await see(editor.row('M-1', 'claimed'));

    await editor.command('Ralph: Open Report');
    await editor.command('Notifications: Clear All Notifications');
    await editor.report.getByRole('link', { name: 'Finish…' }).click();
    await see(editor.dialog);
    if (await editor.dialog.getByRole('button', { name: 'Allow' }).isVisible()) await editor.allow();
    await seeText(editor.dialog, /Only claimed:\s*• M-1/);
    await editor.dialog.getByRole('button', { name: /^Merge into/ }).click();
    await editor.notification('is merged into').getByRole('button', { name: 'Remove the Worktree' }).click();
    await see(editor.notification('The worktree is removed'));

    assert.deepEqual([project.git('show', 'HEAD:M-1.txt'), fs.existsSync(worktree)], ['done', false]);
    await see(editor.row('M-1', 'claimed · 1 attempt'));
    await editor.command('View: Close All Editors');
    await editor.command('Ralph: Open Report');
    await see(editor.report.getByText('I wrote it down.'));
    await seeNo(editor.report.getByRole('link', { name: 'Finish…' }));
  });
});
