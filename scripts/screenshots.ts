// Makes the docs' pictures in a real editor, with a scripted agent.
// With `--all` it also keeps every view, in light, dark and Japanese, in .cache/editor for a look.
import fs from 'node:fs';
import path from 'node:path';
import { launchBrowser } from '../test/editor/support/browser';
import { Editor, see, seeNo, seeText } from '../test/editor/support/editor';
import { Server } from '../test/editor/support/server';
import { shopProject } from '../test/editor/support/shop';
import { ralph, REPOSITORY } from '../test/support/cli';
import { Sandbox } from '../test/support/sandbox';
import { provide, provideProgram } from '../test/support/toolchains';
import { until } from '../test/support/until';

const LOOKS = {
  dark: { theme: 'Default Dark Modern', readme: ['running', 'report', 'stories'] },
  light: { theme: 'Default Light Modern', readme: [] },
  japanese: { theme: 'Default Dark Modern', readme: [], japanese: true },
};

const VIEWPORT = { width: 1280, height: 800 };

async function walk(browser, server, look, keep) {
  const project = shopProject(server.sandbox, look.japanese);
  const editor = await Editor.open(browser, server, project.root);
  const shoot = async (view, clip?) => {
    await editor.page.mouse.move(VIEWPORT.width - 300, 10);
    await keep(view, await editor.page.screenshot({ animations: 'disabled', clip }));
  };
  const titles = JSON.parse(
    fs.readFileSync(path.join(REPOSITORY, `package.nls${look.japanese ? '.ja' : ''}.json`)),
  );
  try {
    await editor.openRalph();
    await editor.drag(editor.sidebar, 'right', 130);
    await editor.row('cart-05').click();
    await editor.command('ralph-loop', '(ralph-loop)');
    await see(editor.choice('node --test'));
    await shoot('start');
    await editor.page.keyboard.press('Enter');
    await see(editor.dialog);
    await shoot('consent');
    await editor.allow();
    await until(() => project.exists('../waiting'), 'the last story');
    await seeText(editor.counter, 'cart-06');
    await see(editor.terminal('receipt.js'));
    await shoot('notification');
    await editor.command('Notifications: Clear All Notifications');
    await editor.drag(editor.page.locator('.part.panel'), 'top', -190);
    await editor.expand('cart-02');
    await editor.expand(look.japanese ? /^(試行|Attempt) 1|^1 回目/ : 'Attempt 1');
    await see(editor.row('node --test'));
    await editor.row('cart-06').click();
    await shoot('running');

    project.write({ '../go': '' });
    await seeNo(editor.cancelButton);
    await editor.command('View: Toggle Panel Visibility');
    await editor.command('Notifications: Clear All Notifications');
    await editor.press('cart-02', titles['command.showDiff']);
    await see(editor.editorText('Math.round'));
    await shoot('diff');
    await editor.command(`Ralph: ${titles['command.showReport']}`);
    await see(editor.report.locator('svg').first());
    await seeNo(editor.page.locator('.part.statusbar').getByText('Analyzing'));
    await shoot('report');
    await editor.row('cart-02').locator('.monaco-tl-twistie').click();
    for (const story of ['cart-01', 'cart-05']) await editor.expand(story);
    await see(editor.row('From what total'));
    await shoot('stories', { x: 0, y: 35, width: 478, height: 345 });
    await editor.report.locator('dl').scrollIntoViewIfNeeded();
    await shoot('report-end');
    await editor.command('ralph-loop-help');
    await see(editor.report.locator('table').first());
    await shoot('help');
  } catch (error) {
    console.error(await editor.keepPicture('screenshots'));
    throw error;
  } finally {
    await ralph(project, ['cancel']);
    await editor.close();
  }
}

async function welcome(browser, server, keep) {
  const editor = await Editor.open(browser, server, new Sandbox().root);
  await editor.openRalph();
  await see(editor.sidebar.locator('.monaco-button').first());
  await keep('welcome', await editor.page.screenshot());
  await editor.activityIcon.click();
  await editor.command('Welcome: Open Walkthrough');
  await editor.choice(/Ralph Loop/).click();
  await see(editor.report.locator('h1'));
  await keep('walkthrough', await editor.page.screenshot());
  await editor.close();
}

function save(file, picture) {
  fs.mkdirSync(path.dirname(path.join(REPOSITORY, file)), { recursive: true });
  fs.writeFileSync(path.join(REPOSITORY, file), picture);
  console.log(file);
}

async function main() {
  const all = process.argv.includes('--all');
  const named = Object.keys(LOOKS).filter((name) => process.argv.includes(name));
  const browser = await launchBrowser(await provideProgram('chromium'));
  try {
    for (const name of named.length > 0 ? named : all ? Object.keys(LOOKS) : ['dark']) {
      const look = LOOKS[name];
      const keep = (view, picture) => {
        if (all) save(`.cache/editor/${name}-${view}.png`, picture);
        if (look.readme.includes(view)) save(`docs/images/${view}.png`, picture);
      };
      const server = new Server(await provide('code-server')).configure({
        'workbench.colorTheme': look.theme,
        'editor.minimap.enabled': false,
        'breadcrumbs.enabled': false,
        'git.blame.statusBarItem.enabled': false,
        'terminal.integrated.fontSize': 13,
      });
      try {
        await server.install();
        await (look.japanese ? server.inJapanese() : server).start();
        await walk(browser, server, look, keep);
        if (all) await welcome(browser, server, keep);
      } finally {
        await server.stop();
      }
    }
  } finally {
    await browser.close();
  }
}

void main();
