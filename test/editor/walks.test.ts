import assert from 'node:assert/strict';
import fs from 'node:fs';
import { exists } from '../../src/core/process/identity';
import { SAMPLES } from '../core/plan/formats/samples';
import { agentCalls, nodeProject, nodeTest, ralph, scriptAgent, status } from '../support/cli';
import { afterThisTest } from '../support/hooks';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { see, seeText } from './support/editor';
import { Server } from './support/server';
import { needsWindows } from './support/windows';

describe('the packaged extension in an editor', function () {
  this.timeout(300_000);
  const windows = needsWindows();
  let editor;

  async function open(project, server) {
    // A runner outlives the editor.
    afterThisTest(() => ralph(project, ['cancel']));
    editor = await windows.open(project.root, server);
  }

  it('is under 2 MB', () => {
    assert.ok(fs.statSync(windows.server.vsix).size < 2_000_000);
  });

  it('starts from the palette, shows the run and the report again after a reload, and cancels from the status bar', async () => {
    const project = nodeProject({
      stories: [
        { id: 'warn-02', priority: 2 },
        { id: 'warn-01', priority: 1, verify: 'test -f one.js' },
      ],
      turns: { 'warn-01': [{ write: { 'one.js': '' } }], 'warn-02': [{ say: 'Thinking hard', hang: true }] },
    });
    await open(project);
    await seeText(editor.counter, '0 of 2 done');
    await editor.openRalph();
    await editor.row('warn-02').click();
    await see(editor.editorText('"id": "warn-02"'));

    await editor.command('ralph-loop', '(ralph-loop)');
    await see(editor.choice(/Checks.*node --test/));
    await editor.page.keyboard.press('Enter');
    await editor.allow('scripted-agent', 'node --test', 'test -f one.js');
    await see(editor.row('warn-01', 'proven'));
    await see(editor.row('warn-02', 'running'));
    await seeText(editor.counter, 'Ralph 2/20 · warn-02');
    await see(editor.terminal('Thinking hard'));

    await editor.command('Ralph: Open Report');
    await seeText(editor.report.locator('h1'), '1 of 2 stories done');
    await editor.reload();
    await seeText(editor.report.locator('h1'), '1 of 2 stories done');
    await seeText(editor.counter, 'Ralph 2/20 · warn-02');
    await see(editor.row('warn-02', 'running'));
    await see(editor.terminal('Thinking hard'));

    const agent = agentCalls(project).at(-1).pid;
    assert.ok(exists(agent));
    await editor.cancel();
    await see(editor.notification('Cancelled at iteration 2 of 20'));
    await see(editor.terminal('Cancelled'));
    await until(() => !exists(agent), 'the agent to end');
    assert.match(project.git('log', '--format=%s'), /warn-01/);

    // Resuming asks nothing again, and Ctrl-C in the terminal cancels too.
    await editor.press('Story loop', 'Resume the Loop');
    await seeText(editor.counter, 'Ralph 1/20 · warn-02');
    await editor.terminal(/Iteration 1\/20 · warn-02/).click({ force: true });
    await editor.page.keyboard.press('Control+C');
    await see(editor.notification('Cancelled at iteration 1 of 20'));
    assert.equal(status(project).run.outcome, 'cancelled');
  });

  it('leads from an empty folder to a plan, a run, a diff, an approval and the report', async () => {
    const project = new Sandbox();
    const stories = [
      { id: 'sum', title: 'Add two numbers' },
      {
        id: 'page',
        title: 'Write the <b>page</b>',
        acceptanceCriteria: ['It greets the reader'],
        verify: 'true',
      },
      { id: 'colour', title: 'Choose a colour' },
    ];
    const sum = {
      'package.json': { scripts: { test: 'node --test' } },
      'sum.js': 'exports.sum = (a, b) => a + b;\n',
      'test/sum.test.js': nodeTest('sums', "assert.equal(require('../sum').sum(1, 2), 3)"),
    };
    const agent = scriptAgent(project, {
      plan: [{ say: JSON.stringify(stories) }],
      sum: [{ write: sum }],
      page: [{ write: { 'index.html': 'Hello\n' } }],
      colour: [
        {
          write: { 'style.css': 'body { color: teal; }\n' },
          say: '<blocked>Is <i>teal</i> right?</blocked>',
        },
      ],
    });
    windows.server.configure({ 'ralph.agent': agent });
    afterThisTest(() => windows.server.configure({}));
    await open(project);

    await editor.openRalph();
    await editor.sidebar.getByRole('button', { name: 'Plan from a Goal' }).click();
    await editor.answer('Say what should be built', 'A page that adds numbers');
    await editor.allow('scripted-agent');
    await see(editor.editorText('sum Add two numbers'));
    await see(editor.editorText('• true'));
    assert.equal(project.exists('.ralph/prd.json'), false);
    await editor.choice('Save the Plan').click();
    await see(editor.notification('is already green'));
    assert.match(project.git('show', 'main:.ralph/goal.md'), /adds numbers/);
    await editor.row('colour').dragTo(editor.row('page'));
    await seeText(editor.sidebar.getByRole('treeitem').nth(1), 'colour');

    await editor.command('ralph-loop', '(ralph-loop)');
    await editor.choice('20 iterations').click();
    await editor.answer('Stop after how many', '9');
    await see(editor.choice('9 iterations'));
    await editor.choice('Run the stories').click();
    await editor.allow('without asking');
    await see(editor.row('page', 'claimed'));
    await see(editor.row('colour', 'parked'));
    await see(editor.notification('Story loop'));
    assert.equal(status(project).run.maxIterations, 9);

    await editor.expand('colour');
    await editor.press('Attempt 1', 'Show Changes');
    await see(editor.editorText('color: teal'));

    await editor.command('Ralph: Open Report');
    await seeText(editor.report.locator('h1'), '2 of 3 stories done');
    await see(editor.report.getByText('Is <i>teal</i> right?'));
    await see(editor.report.getByRole('checkbox', { name: 'It greets the reader' }));
    await editor.command('Notifications: Clear All Notifications');
    await editor.report.getByRole('link', { name: 'Approve' }).click();
    await editor.allow('npm');
    await see(editor.row('colour', 'approved'));
    await seeText(editor.report.locator('h1'), '3 of 3 stories done');
    assert.match(project.git('show', 'HEAD:style.css'), /teal/);
  });

  it("lists other tools' plans, remembers the choice, and runs the one that is open", async () => {
    const { Cursor, Kiro, OpenSpec } = SAMPLES;
    const project = nodeProject({
      turns: { '*': [{ sh: 'echo done > "$RALPH_STORY_ID.txt"' }] },
      files: {
        [Kiro.file]: Kiro.text,
        [OpenSpec.file]: OpenSpec.text,
        'specs/001-login/tasks.md': '- [x] T001 Log in',
        'docs/plans/idea.md': '# An idea',
      },
    });
    windows.server.sandbox.write({ [`../home/${Cursor.file}`]: Cursor.text });
    afterThisTest(() => windows.server.sandbox.write({ '../home/.cursor': null }));
    const runButton = () =>
      editor.page.locator('.editor-actions').getByRole('button', { name: 'Run with Ralph Loop' });
    await open(project);
    await editor.openRalph();
    await editor.row('Choose a Plan').click();
    await seeText(editor.choice('~/.cursor/plans/dates'), 'Cursor · 1 of 4 done');
    await seeText(editor.quickInput.locator('.monaco-list-row').last(), 'specs/001-login/tasks.md');
    await editor.choice('openspec/changes').click();
    await see(editor.row('Review'));
    await editor.reload();
    await see(editor.row('1.2 Show'));

    await editor.openFile('idea.md');
    await see(editor.editorText('An idea'));
    await runButton().click();
    await see(editor.notification('no stories').getByRole('button', { name: 'Draft Stories from idea.md' }));

    await editor.openFile(Kiro.file);
    await see(editor.editorText('Implementation Plan'));
    await runButton().click();
    await editor.allow('node --test');
    await see(editor.row('1.2 Show', 'claimed'));
    await see(editor.row('1.3 Property test', 'skipped'));
  });

  it('is found by its ids in Japanese, and runs nothing in Restricted Mode', async () => {
    const server = await new Server(windows.server.prefix).lean().inJapanese().install();
    afterThisTest(() => server.stop());
    await server.configure({ 'security.workspace.trust.startupPrompt': 'never' }).start({ trust: true });
    const project = nodeProject({ stories: [{ id: 'warn-01', title: 'OrderController.cs の警告を解消' }] });
    await open(project, server);
    await editor.openRalph();
    await see(editor.row('warn-01 OrderController.cs の警告を解消'));
    await editor.command('ralph-loop', 'ループを開始');
    await see(editor.notification(/Workspace Trust|信頼/));
    assert.deepEqual(agentCalls(project), []);
    await editor.command('cancel-ralph', 'ループをキャンセル');
    await editor.command('ralph-loop-help', 'ヘルプ');
    await see(editor.report.getByRole('heading', { name: 'ストーリーの書き方' }));
  });
});
