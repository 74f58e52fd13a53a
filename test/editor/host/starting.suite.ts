import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { canSandbox } from '../../../src/core/sandbox/mechanism';
import { agentCalls, ralph, scriptAgent } from '../../support/cli';
import { afterThisTest } from '../../support/hooks';
import { until } from '../../support/until';
import { openProject, User, works } from './user';

describe('starting', () => {
  let user;
  beforeEach(() => void (user = new User()));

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

  it('starts in the package that the Explorer points at', async () => {
    const project = await openProject({
      files: { '.ralph': null, 'api/package.json': {}, 'api/src/a.js': '' },
    });
    const folder = vscode.Uri.file(project.path('api/src'));
    const agent = scriptAgent(project, works('made.js'));
    await vscode.workspace.getConfiguration('ralph', folder).update('agent', agent);
    await vscode.commands.executeCommand('ralph-loop', folder, 'fix --verify "test -f made.js"');
    await user.reads(/Fix loop: Complete/);
    assert.deepEqual([project.exists('api/made.js'), project.exists('made.js')], [true, false]);
  });

  it('resumes in its package a loop that a terminal started there', async () => {
    const files = {
      '.ralph': null,
      'api/package.json': { scripts: { test: 'test -f made.js' } },
      'api/a.js': '',
    };
    const project = await openProject({ files });
    const agent = scriptAgent(project, [{ say: 'Not yet.' }, ...works('made.js')]);
    const env = { RALPH_SETTINGS: JSON.stringify({ agent }) };
    assert.equal((await ralph(project, ['fix', '--max-iterations=1'], { cwd: 'api', env })).code, 1);
    await vscode.workspace.getConfiguration('ralph', vscode.Uri.file(project.root)).update('agent', agent);
    await vscode.commands.executeCommand('ralph.resume');
    await user.reads(/Fix loop: Complete/);
    assert.ok(project.exists('api/made.js'));
  });

  it('offers the sandbox at the first run, where it works, and that very run has it', async () => {
    const project = (await openProject()).link('bwrap', process.env.RALPH_TEST_BWRAP);
    const { PATH } = process.env;
    afterThisTest(() => void (process.env.PATH = PATH));
    process.env.PATH = project.env.PATH;
    user.allowsBy = (buttons) => buttons.at(-1);
    await project.command('ralph-loop', 'fix');
    await user.reads(/Fix loop: Complete/);
    assert.equal(project.status().run.sandbox, await canSandbox());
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
});
