import assert from 'node:assert/strict';
import { agentCalls, nodeProject, nodeTest, ralph, scriptAgent, status } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { installProgram } from '../support/recorded-cli';
import { see, seeNo, seeText } from './support/editor';
import { needsWindows } from './support/windows';

/** What Claude Code prints for one command and a last message. */
const says = (text) =>
  [
    {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', id: '1', name: 'Bash', input: { command: 'ls test' } }] },
    },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: '1', content: 'A <b>result</b>' }] },
    },
    { type: 'assistant', message: { content: [{ type: 'text', text }] } },
    { type: 'result', is_error: false },
  ]
    .map((event) => JSON.stringify(event))
    .join('\n');

const DONE = '<promise>COMPLETE</promise>';
const GOAL = 'A sum that is named well';
const STORIES = [
  { id: 'rename', title: 'Rename add', verify: 'test -f sum.txt' },
  { id: 'tidy', title: 'Tidy up', verify: 'no-such-formatter' },
];
const TURNS = {
  plan: [{ say: says(JSON.stringify(STORIES)) }],
  rename: [
    {
      write: { 'test/add.test.js': nodeTest('adds', "assert.equal(require('../add').add(2, 2), 4)") },
      say: says('<tests-changed>Rounder numbers.</tests-changed>'),
    },
    {
      write: { 'sum.txt': '', 'test/other.test.js': nodeTest('holds', 'assert.ok(2)') },
      say: says(`I added <i>sum.txt</i>. I am unsure of its name.\n${DONE}`),
    },
  ],
  tidy: [
    { write: { 'tidy.txt': '' }, say: says(DONE) },
    { say: says('<blocked>Which?</blocked>') },
    { hang: true },
  ],
};

/** Each test goes on in the window as the one before has left it. */
describe('starting and reading a run in the editor', function () {
  this.timeout(300_000);
  this.bail(true);
  const windows = needsWindows();
  let editor, project;
  const firstChoice = () => editor.quickInput.locator('.monaco-list-row.focused');
  const type = (text) => editor.quickInput.locator('.quick-input-box input').fill(text);
  const typed = () => editor.quickInput.locator('.quick-input-box input').inputValue();
  const press = (key) => editor.page.keyboard.press(key);

  before(async () => {
    project = nodeProject({
      config: { agent: 'claude', mutants: 0 },
      files: {
        'test/other.test.js': nodeTest('holds', 'assert.ok(1)'),
        'packages/api/index.js': '',
        '.vscode/tasks.json': {
          version: '2.0.0',
          tasks: [
            {
              label: 'Fix the API',
              type: 'ralph',
              args: ['fix', '--verify', 'no-such-linter'],
              folder: '${workspaceFolder}/packages/api',
            },
          ],
        },
      },
    });
    installProgram(windows.server.sandbox, 'claude', scriptAgent(project, TURNS, 'claude').command.slice(1));
    editor = await windows.open(project.root);
    await editor.openRalph();
  });

  after(() => windows.server?.sandbox.write({ '../bin/claude': null }));

  it('has each of the three names first in the palette, and makes a prompt of typed words only by choice', async () => {
    await editor.command('cancel-ralph');
    await see(editor.notification('No loop is running'));
    await press('F1');
    for (const name of ['ralph-loop-help', 'cancel-ralph', 'ralph-loop']) {
      await type(`>${name}`);
      await seeText(firstChoice(), `(${name})`);
    }
    await press('Enter');
    await see(editor.choice('Sandbox'));
    await type('checks pass');
    await seeText(firstChoice(), 'Fix until the checks pass');
    await type('Use grep -v');
    await seeText(firstChoice(), 'Use this as a prompt');
    await press('Enter');
    await seeText(editor.quickInput, 'Give the prompt');
    assert.equal(await typed(), 'Use grep -v');
    await press('Escape');
    assert.equal(status(project).run, null);
  });

  it('gives an error buttons in place of flags and commands, and keeps the line that was typed', async () => {
    const line = 'Use grep -v --agent codex';
    await editor.command('ralph-loop', '(ralph-loop)');
    await editor.answer('Start a Ralph loop', line);
    const error = editor.notification('codex was not found');
    await seeText(error, 'with the setting ralph.agent');
    await error.getByRole('button', { name: 'Type It in a Terminal' }).click();
    await see(editor.terminal('npm install -g @openai/codex'));
    await editor.command('ralph-loop', '(ralph-loop)');
    await editor.choice('Edit what you typed last').click();
    await seeText(firstChoice(), /Repeat this prompt.*Use grep -v/);
    assert.equal(await typed(), line);
    await press('Escape');
  });

  it('keeps a draft through Escape', async () => {
    await editor.command('Ralph: Plan from a Goal');
    await editor.answer('Say what should be built', GOAL);
    await see(editor.choice('Save the Plan'));
    await press('Escape');
    await editor.notification('The draft is kept').getByRole('button', { name: 'Review the Draft' }).click();
    await editor.choice('Save the Plan').click();
    await see(editor.row('tidy'));
    assert.deepEqual([agentCalls(project).length, project.read('.ralph/goal.md').includes(GOAL)], [1, true]);
  });

  it("marks a failed run's terminal, and shows the agent's account, a readable log and a missing program", async () => {
    await editor.command('ralph-loop', '(ralph-loop)');
    await editor.choice('Run the stories').click();
    // Saving the draft has allowed its commands.
    await seeText(editor.dialog, 'without asking');
    assert.doesNotMatch(await editor.dialog.innerText(), /no-such-formatter/);
    await editor.allow();
    await see(editor.notification('Story loop: Stuck'));
    await see(editor.terminal('terminated with exit code: 1'));
    await editor.command('Notifications: Clear All Notifications');

    await editor.expand('tidy');
    await editor.expand('Attempt 1');
    await seeText(editor.row('no-such-formatter'), 'no-such-formatter is not installed');
    await editor.expand('rename');
    await seeText(editor.row('The agent says'), 'I added <i>sum.txt</i>');
    await editor.row('The agent says').click();
    const log = editor.report.locator('main.log');
    await seeText(log, /attempt 2[^]*run ls test[^]*I am unsure[^]*node --test[^]*Accepted/);
    await seeNo(log.getByText('A <b>result</b>'));
    await log.getByText('ls test').click();
    await see(log.getByText('A <b>result</b>'));
    await log.getByRole('link', { name: 'Open the Raw Log' }).first().click();
    await see(editor.editorText('{"type":"assistant"'));
  });

  it('has the account and true reasons in the report', async () => {
    await editor.command('Ralph: Open Report');
    await seeText(editor.report.locator('h1'), '1 of 2 stories done');
    await seeText(editor.report.locator('blockquote'), 'I added <i>sum.txt</i>');
    const changed = editor.report.locator('.tests-changed article');
    await seeText(changed, 'No reason was given for test/other.test.js');
    await seeText(changed, /test\/add\.test\.js\s+Rounder numbers/);
    await seeText(editor.report.locator('figure'), /Stories not done[^]*Start/);
    assert.doesNotMatch(await editor.report.locator('main').innerText(), /<promise>/);
  });

  it('counts attempts on through a retry, and says that the loop outlives Terminate Task', async () => {
    afterThisTest(() => ralph(project, ['cancel']));
    await ralph(project, ['retry', 'tidy']);
    await see(editor.row(/^tidy Tidy up · 2 attempts/));
    await editor.press('tidy', 'Run Only This Story');
    await see(editor.terminal('attempt 3'));
    await see(editor.row('Attempt 3'));
    await editor.command('Tasks: Terminate Task', undefined, 'Story loop');
    const notice = editor.notification('The loop goes on');
    await notice.getByRole('button', { name: 'Cancel That Loop' }).click();
    await see(editor.notification('Cancelled at iteration'));
  });

  it('runs a task in its folder, and names the program that its verifier lacks', async () => {
    await editor.command('Tasks: Run Task', undefined, 'Fix the API');
    await editor.allow('no-such-linter');
    await see(editor.notification('needs no-such-linter, which is not installed'));
    const { run } = status(project, { cwd: 'packages/api' });
    assert.equal(run.root, project.path('packages/api'));
  });
});
