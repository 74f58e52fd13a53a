// `npx tsx bench/editor.ts [OTHER.vsix]`: what the packaged extension costs a real editor, by the editor's own clock.
// Another build is measured beside it, in windows that take turns.
import { launchBrowser } from '../test/editor/support/browser';
import { Editor, see } from '../test/editor/support/editor';
import { Server } from '../test/editor/support/server';
import { nodeProject } from '../test/support/cli';
import { provide, provideProgram } from '../test/support/toolchains';
import { median } from './project';

const WINDOWS = 5;
const EDITS = 5;

const plan = (size, done) =>
  Array.from({ length: size }, (_, index) => ({
    id: `story-${index}`,
    title: `Fix the warnings in File${index}.cs`,
    acceptanceCriteria: ['It builds with no warning'],
    priority: index,
    passes: index < done,
  }));

/** Loading the code and running `activate`. The views are loaded just after it. Unset if inactive. */
async function activationMs(editor) {
  await editor.command('Developer: Show Running Extensions');
  const rows = editor.page.locator('.runtime-extensions-editor .monaco-list-row');
  // This one is activated last, once the window has started.
  await see(rows.filter({ hasText: 'Merge Conflict' }));
  const [text] = await rows.filter({ hasText: 'Ralph Loop' }).allInnerTexts();
  return text && Number(/Activation: (\d+)ms/.exec(text)[1]);
}

/** From a change of the plan on disk to the screen, and the longest that the window could not react meanwhile. */
async function changes(editor, project, size) {
  await editor.openRalph();
  await see(editor.row('story-0'));
  await editor.page.evaluate(
    `window.longest = 0; new PerformanceObserver((tasks) => tasks.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: 'longtask' })`,
  );
  const times = [];
  for (let done = 1; done <= EDITS; done++) {
    project.write({ '.ralph/prd.json': plan(size, done) });
    const start = performance.now();
    await editor.page.waitForFunction(
      `document.querySelector('.part.sidebar [aria-label^="story-${done - 1} "][aria-label*="done"]')`,
    );
    times.push(performance.now() - start);
  }
  return {
    'change to screen, ms': median(times),
    'longest freeze, ms': await editor.page.evaluate('longest'),
  };
}

async function measureWindow(server, size) {
  const project = nodeProject({
    stories: size > 0 ? plan(size, 0) : undefined,
    files: { '.ralph/config.json': null },
  });
  if (size === 0) project.write({ '.ralph': null });
  // A browser of its own has nothing in its cache.
  const browser = await launchBrowser(await provideProgram('chromium'));
  const editor = await Editor.open(browser, server, project.root);
  try {
    if (size === 0) return { 'activation, ms': (await activationMs(editor)) ?? NaN };
    // It includes what is loaded after activation, and the editor's own start.
    const shown = await editor.page.waitForFunction(
      `document.querySelector('.part.statusbar')?.textContent.includes('of ${size} done') && performance.now()`,
    );
    return {
      'activation, ms': await activationMs(editor),
      'window to first view, ms': await shown.jsonValue(),
      ...(await changes(editor, project, size)),
    };
  } finally {
    await browser.close();
  }
}

/** The median of each measure, and the longest freeze of all. */
const summary = (windows) =>
  Object.fromEntries(
    Object.keys(windows[0]).map((name) => {
      const values = windows.map((each) => each[name]);
      const value = name.startsWith('longest') ? Math.max(...values) : median(values);
      return [name, Number.isNaN(value) ? 'not activated' : Math.round(value)];
    }),
  );

async function main() {
  const prefix = await provide('code-server');
  const builds = [undefined, ...process.argv.slice(2)].map((vsix) => ({ vsix, server: new Server(prefix) }));
  try {
    for (const { vsix, server } of builds) await (await server.install(vsix)).start();
    const results = {};
    for (const size of [0, 20, 5000]) {
      const windows = builds.map(() => []);
      for (let turn = 0; turn < (size > 0 ? WINDOWS : 1); turn++)
        for (const [index, { server }] of builds.entries())
          windows[index].push(await measureWindow(server, size));
      for (const [index, { vsix = 'this build' }] of builds.entries())
        results[`${size > 0 ? `${size} stories` : 'no plan'}, ${vsix}`] = summary(windows[index]);
    }
    console.table(results);
  } finally {
    for (const { server } of builds) await server.stop();
  }
}

void main();
