import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import os from 'node:os';
import * as vscode from 'vscode';
import { until } from '../../support/until';
import { openProject, todos, User } from './user';

describe('setting up', () => {
  let user;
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

  it('offers typed text again after an error, and only then', async () => {
    const project = await openProject({ files: { '.ralph/prd.json': '[{' } });
    const offered = [];
    user.replace('showInputBox', async ({ value }) => offered.push(value) && 'A long title');
    await project.command('ralph.addStory');
    project.write({ '.ralph/prd.json': '[]' });
    await project.command('ralph.addStory');
    await project.command('ralph.addStory');
    assert.deepEqual(offered, [undefined, 'A long title', undefined]);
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
});
