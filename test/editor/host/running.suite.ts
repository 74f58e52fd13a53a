import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { agentCalls, startRalph } from '../../support/cli';
import { until } from '../../support/until';
import { called, hangs, openProject, todos, User, works } from './user';

describe('running', () => {
  let user;
  beforeEach(() => void (user = new User()));

  it('knows a loop that was started in a terminal: its problems, its lock and its end', async () => {
    const project = await openProject({ config: todos, files: { 'a.js': '\n// TODO\n' }, turns: hangs });
    const runner = startRalph(project, ['fix']);
    await called(project);
    await until(() => project.problems('a.js')[0]?.range.start.line === 1);
    // Only the runner can find this out, and it has no journal yet to say it in.
    await project.command('ralph-loop', 'fix');
    const { buttons, click } = await until(() =>
      user.messages.find((each) => each.buttons.includes('Cancel That Loop')),
    );
    click(buttons.at(-1));
    await user.reads(/Cancelled at iteration 1 of 10/);
    assert.equal((await runner.done).code, 130);
    assert.equal(project.problems('a.js').length, 1);
    await (await project.type('a.js', () => '')).save();
    await until(() => project.problems('a.js').length === 0);
  });

  it('goes on when its terminal is closed, and resumes after a crash', async () => {
    const project = await openProject({
      stories: ['a'],
      turns: [{ sh: 'ps -o ppid= -p $PPID > ../runner', hang: true }, ...works('a.js')],
    });
    await project.command('ralph-loop', '--max-iterations 6');
    await called(project);
    await until(() => vscode.window.terminals.some(({ name }) => name.includes('Story loop')));
    for (const terminal of vscode.window.terminals) terminal.dispose();
    await until(() => vscode.window.terminals.length === 0);
    await project.command('ralph.showTerminal');
    assert.deepEqual([project.status().run.state, vscode.window.terminals.length], ['running', 1]);

    process.kill(Number(project.read('../runner')), 'SIGKILL');
    (await user.reads(/Story loop: Interrupted/)).click('Resume');
    await user.reads(/Story loop: Complete/);
    assert.equal(project.status().run.maxIterations, 6);
  });

  it('keeps what the user changes during a run: the plan, a guardrail and the order to stop', async () => {
    const waits = { sh: 'until test -f ../go; do sleep 0.1; done; touch $RALPH_STORY_ID.js' };
    const project = await openProject({ stories: ['a', 'b'], turns: [waits] });
    await project.command('ralph-loop', '');
    await called(project);
    await (await project.type('.ralph/prd.json', (text) => text.replace('Story b', 'Renamed'))).save();
    await project.command('ralph.addStory', 'One more');
    await project.command('ralph.moveStory', 'story-1', 'b');
    await project.command('ralph.addGuardrail', 'Never use tabs');
    await project.command('ralph.stopAfterIteration');
    project.write({ '../go': '' });
    await until(() => project.status().run.state === 'finished');
    assert.deepEqual(project.states(), ['a done', 'story-1 open', 'b open']);
    await project.command('ralph.runStory', 'b');
    await called(project, 2);
    assert.match(agentCalls(project)[1].prompt, /Renamed/);
    assert.match(agentCalls(project)[1].prompt, /Never use tabs/);
  });

  it('retries with a note, skips, approves all and undoes', async () => {
    const blocked = { sh: 'touch $RALPH_STORY_ID.js', say: '<blocked>See [this](command:evil)</blocked>' };
    const project = await openProject({ stories: ['a', 'b'], turns: [blocked] });
    await project.command('ralph-loop', '');
    await user.reads(/Story b asks: See/);
    await user.reads(/Story loop: Stuck/);
    await project.command('ralph.skip', 'b');
    await project.command('ralph.retry', 'a', 'Use teal');
    (await user.reads(/Story a is open again/)).click('Run It Now');
    await until(() => user.messages.filter(({ text }) => /Story loop: Stuck/.test(text)).length === 2);
    assert.match(agentCalls(project)[2].prompt, /Use teal/);
    await project.command('ralph.approveAll');
    assert.deepEqual([project.states(), project.exists('a.js')], [['a done', 'b skipped'], true]);
    await project.command('ralph.undo', 'a');
    assert.deepEqual([project.states(), project.exists('a.js')], [['a open', 'b skipped'], false]);
    assert.ok(user.messages.every(({ text }) => !text.includes('](command:')));
  });

  it('asks about a red baseline, and goes on tolerating it', async () => {
    const project = await openProject({
      stories: ['a'],
      config: todos,
      files: { 'old.js': '// TODO\n' },
      turns: [...hangs, ...works('a.js')],
    });
    await project.command('ralph-loop', '');
    await called(project);
    (await user.reads(/red before any work/)).click('Tolerate Them');
    await user.reads(/Story loop: Complete/);
    assert.match(project.status().run.tolerated.join(), /old\.js/);
  });

  it('runs a package of a monorepo, in a worktree, and reports on it', async () => {
    const project = await openProject({ turns: works('made.js') });
    project
      .write({
        'packages/api/.ralph/config.json': {
          ...JSON.parse(project.read('.ralph/config.json')),
          verifiers: ['true'],
        },
        'packages/api/.ralph/prd.json': [{ id: 'a', title: 'In the package', passes: false }],
      })
      .commit();
    const root = project.path('packages/api');
    await until(async () => {
      user.picks = (items) => items.find(({ detail }) => detail === root);
      await vscode.commands.executeCommand('ralph.openPlan');
      return vscode.window.activeTextEditor?.document.fileName.startsWith(root);
    }, 'the package to be found');
    await vscode.commands.executeCommand('ralph-loop', '--worktree');
    await user.reads(/Story loop: Complete/);
    const [run] = project.status().runs;
    assert.equal(project.git('show', `${run.branch}:packages/api/made.js`), 'done');
    assert.equal(project.exists('packages/api/made.js'), false);
  });
});
