// `npx tsx bench/editor.ts`: what the packaged extension costs a real editor, by the editor's own clock.
import { findChromium, launchBrowser } from '../test/editor/support/browser';
import { Editor, see, seeText } from '../test/editor/support/editor';
import { Server } from '../test/editor/support/server';
import { nodeProject } from '../test/support/cli';
import { provide } from '../test/support/toolchains';
import { median } from './project';

const WINDOWS = 3;
const EDITS = 5;

const plan = (size, done) =>
  Array.from({ length: size }, (_, index) => ({
    id: `story-${index}`,
    title: `Fix the warnings in File${index}.cs`,
    acceptanceCriteria: ['It builds with no warning'],
    priority: index,
    passes: index < done,
  }));

/** Loading the code and running `activate`. The plan is first read just after it. Unset if inactive. */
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
    'change to screen, ms': Math.round(median(times)),
    'longest freeze, ms': Math.round(await editor.page.evaluate('longest')),
  };
}

async function measure(browser, server, size) {
  const project = nodeProject({
    stories: size > 0 ? plan(size, 0) : undefined,
    files: { '.ralph/config.json': null },
  });
  if (size === 0) project.write({ '.ralph': null });
  const times = [];
  for (let window = 1; ; window++) {
    const editor = await Editor.open(browser, server, project.root);
    try {
      if (size > 0) await seeText(editor.counter, `of ${size} done`);
      times.push(await activationMs(editor));
      if (times[0] === undefined) return { 'activation, ms': 'not activated' };
      if (window === WINDOWS)
        return {
          'activation, ms': Math.round(median(times)),
          ...(size > 0 && (await changes(editor, project, size))),
        };
    } finally {
      await editor.close();
    }
  }
}

async function main() {
  const server = new Server(await provide('code-server'));
  const browser = await launchBrowser(await findChromium());
  try {
    await (await server.install()).start();
    const results = {};
    for (const size of [0, 20, 5000])
      results[size > 0 ? `${size} stories` : 'no plan'] = await measure(browser, server, size);
    console.table(results);
  } finally {
    await browser.close();
    await server.stop();
  }
}

void main();
