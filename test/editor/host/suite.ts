import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import os from 'node:os';
import * as vscode from 'vscode';
import { installedAgents } from '../../../src/core/agents/resolve';
import { agentCalls, startRalph } from '../../support/cli';
import { until } from '../../support/until';
import { openProject, User } from './user';

const works = (file) => [{ write: { [file]: 'done\n' } }];
const hangs = [{ hang: true }];
const called = (project, times = 1) =>
  until(() => agentCalls(project).length >= times, 'the agent to be called');
const todos = { verifiers: [{ absent: 'TODO', in: ['*.js'] }] };

describe('in the extension host', () => {
  let user;
  before(() => assert.deepEqual(installedAgents(), [], 'An agent CLI of this machine is within reach.'));
  beforeEach(() => void (user = new User()));

  it('opens the help, and has every command of the manifest', async () => {
    await vscode.commands.executeCommand('ralph-loop-help');
    await until(() => vscode.window.tabGroups.activeTabGroup.activeTab?.label.includes('help.md'));
    const known = await vscode.commands.getCommands();
    const { commands } = vscode.extensions.getExtension('ralph-loop.ralph-loop').packageJSON.contributes;
    assert.deepEqual(
      commands.filter(({ command }) => !known.includes(command)),
      [],
    );
  });

  it('saves open files, then runs a typed line in a task', async () => {
    const project = await openProject({
      turns: [{ sh: 'cp add.js seen.js', say: '<promise>TESTS COMPLETE</promise>' }],
    });
    await project.type('add.js', (text) => `${text}// unsaved\n`);
    const tasks = [];
    const listener = vscode.tasks.onDidStartTask(({ execution }) =>
      tasks.push(execution.task.definition.type),
    );
    await project.command(
      'ralph-loop',
      '"Add ${tests} $(true)" --completion-promise "TESTS COMPLETE" --max-iterations 7',
    );
    await user.reads(/Prompt loop: Complete/);
    await until(() => tasks.includes('ralph'));
    listener.dispose();
    assert.equal(project.status().run.maxIterations, 7);
    assert.ok(agentCalls(project)[0].prompt.includes('Add ${tests} $(true)'));
    assert.match(project.read('seen.js'), /unsaved/);
  });

  it('asks before the first run, and again only when the commands change', async () => {
    const project = await openProject();
    user.allows = false;
    await project.command('ralph-loop', 'fix');
    assert.equal(project.status().run, null);
    user.allows = true;
    for (const times of [1, 2]) {
      await project.command('ralph-loop', 'fix');
      await until(() => user.messages.filter(({ text }) => /Fix loop: Complete/.test(text)).length === times);
    }
    assert.equal(user.questions.length, 2);
    user.allows = false;
    await project.command('ralph-loop', 'fix --verify "touch ran"');
    assert.match(user.questions[2], /New commands:\n• touch ran$/);
    assert.equal(project.exists('ran'), false);
  });

  it('runs no command of the repository for someone who declines', async () => {
    const project = await openProject({
      stories: ['a', { id: 'b', passes: true }],
      config: { verifiers: ['touch ran'] },
    });
    user.allows = false;
    await project.command('ralph.approve', 'a');
    await project.command('ralph.undo', 'b');
    await project.command('ralph.doctor');
    await project.command('ralph.planFromProblems', 'file');
    await project.command('ralph.planFromGoal', 'Anything');
    assert.equal(user.questions.length, 5);
    assert.deepEqual([project.exists('ran'), agentCalls(project)], [false, []]);
  });

  it('runs a task from tasks.json with consent and the settings, and ends it as the loop ends', async () => {
    const project = await openProject({
      stories: ['a'],
      turns: works('a.js'),
      files: {
        '.vscode/tasks.json': { version: '2.0.0', tasks: [{ label: 'night', type: 'ralph', args: ['run'] }] },
        '.vscode/settings.json': { 'ralph.maxIterations': 4 },
      },
    });
    const task = await until(async () =>
      (await vscode.tasks.fetchTasks()).find(({ name }) => name === 'night'),
    );
    const codes = [];
    const listener = vscode.tasks.onDidEndTaskProcess(({ execution, exitCode }) => {
      if (execution.task.name === 'night') codes.push(exitCode);
    });
    for (const [index, allows] of [false, true].entries()) {
      user.allows = allows;
      await vscode.tasks.executeTask(task);
      await until(() => codes.length > index && vscode.tasks.taskExecutions.length === 0);
    }
    listener.dispose();
    assert.deepEqual(codes, [1, 0]);
    assert.deepEqual([project.states(), project.status().run.maxIterations], [['a done'], 4]);
  });

  it('names the line of a broken plan, with a button that goes there', async () => {
    const plan = '[\n  { "id": "a", "title": "One" },\n  { "id": "a", "title": "Two" }\n]\n';
    const project = await openProject({ files: { '.ralph/prd.json': plan } });
    await project.command('ralph-loop', '');
    (await user.reads(/prd\.json:3/)).click('Open File');
    await until(() => vscode.window.activeTextEditor?.selection.start.line === 2);
    await until(() => project.problems('.ralph/prd.json')[0]?.range.start.line === 2);
    const document = await project.type('.ralph/prd.json', (text) => text.replace('"a"', '"b"'));
    await until(() => project.problems('.ralph/prd.json').length === 0);
    await document.save();
    assert.deepEqual(agentCalls(project), []);
  });

  it('offers the fix for no plan, no agent, no verifier and a wrong option', async () => {
    const project = await openProject({
      files: { 'package.json': null, test: null },
      config: { verifiers: undefined },
    });
    const buttonFor = async (line, pattern) => {
      await project.command('ralph-loop', line);
      return (await user.reads(pattern)).buttons[0];
    };
    assert.equal(await buttonFor('run', /no plan/), 'Plan from a Goal');
    assert.equal(
      await buttonFor('fix --agent codex --verify true', /codex was not found/),
      'Check the Setup',
    );
    assert.equal(await buttonFor('fix', /No verifier/), 'Open Configuration');
    assert.equal(await buttonFor('fix --max-iteration 3', /Did you mean --max-iterations/), 'Open Help');
  });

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
    await user.reads(/Story b is parked/);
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

  it('plans from problems, and saves only what the user accepts', async () => {
    const project = await openProject({ config: todos, files: { 'a.js': '// TODO\n', 'b.js': '// TODO\n' } });
    user.picks = (items) => items.at(-1);
    await project.command('ralph.planFromProblems', 'file');
    assert.equal(project.exists('.ralph/prd.json'), false);
    user.picks = (items) => items[0];
    await project.command('ralph.planFromProblems', 'file');
    assert.deepEqual(
      project.status().plan.stories.map(({ title }) => /\w\.js/.exec(title)[0]),
      ['a.js', 'b.js'],
    );
  });

  it('sets a project up, and says what is still missing', async () => {
    const project = await openProject({ files: { '.ralph/config.json': null } });
    await project.command('ralph.init');
    assert.match(project.read('.ralph/config.json'), /npm (run )?test/);
    await project.command('ralph.doctor');
    await user.reads(/No coding agent was found/);
  });

  it('sets up a chat, whose loop it can then cancel', async () => {
    const project = await openProject();
    await project.command('ralph.setUpChat');
    await user.reads(/Open a new Cursor chat/);
    const [{ command }] = JSON.parse(project.read('.cursor/hooks.json')).hooks.beforeSubmitPrompt;
    const input = JSON.stringify({ hook_event_name: 'beforeSubmitPrompt', prompt: '/ralph-loop Add tests' });
    execSync(command, { cwd: project.root, env: { ...project.env, HOME: os.homedir() }, input });
    assert.equal(project.status().run.chat, 'Cursor');
    await project.command('cancel-ralph');
    await user.reads(/Cancelled at iteration 1 of 20/);
    assert.equal(project.exists('.cursor/ralph/scratchpad.md'), false);
  });

  it('sets up the folder that is open, not the top of its repository', async () => {
    const project = await openProject(
      { files: { '.ralph': null, 'api/Makefile': 'test:\n\ttrue\n' } },
      'api',
    );
    await project.command('ralph.init');
    assert.deepEqual([project.exists('api/.ralph/config.json'), project.exists('.ralph')], [true, false]);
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
