import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../../support/cli';
import { until } from '../../support/until';
import { newWindow } from './browser';

const PATIENCE_MS = Number(process.env.RALPH_TEST_PATIENCE_MS ?? 90_000);
const escape = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const succeeds = (step) =>
  step.then(
    () => true,
    () => false,
  );

/** An editor window, in a user's words. Every step waits for what it needs, never for a time. */
export class Editor {
  static async open(browser, server, folder) {
    const editor = new Editor();
    editor.page = await newWindow(browser, server.url);
    editor.page.setDefaultTimeout(PATIENCE_MS);
    await editor.page.goto(`${server.url}?folder=${encodeURIComponent(folder)}`);
    await editor.activityIcon.waitFor();
    return editor;
  }

  get activityIcon() {
    return this.page.locator('.activitybar a.action-label[aria-label^="Ralph Loop"]');
  }

  get counter() {
    return this.page.locator('[id="ralph-loop.ralph-loop.counter"]');
  }

  get cancelButton() {
    return this.page.locator('[id="ralph-loop.ralph-loop.cancel"]');
  }

  get sidebar() {
    return this.page.locator('.part.sidebar');
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  /** The page inside the webview that is on top. */
  get report() {
    return this.page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  }

  close() {
    return this.page.close();
  }

  async reload() {
    const loaded = this.page.waitForEvent('load');
    await this.command('Developer: Reload Window');
    await loaded;
    await this.activityIcon.waitFor();
  }

  async openRalph() {
    await this.activityIcon.click();
    await this.sidebar.getByRole('heading', { name: /Ralph Loop/i }).waitFor();
  }

  /** Types into the palette, runs the command whose title has `words`, and takes `then` from the list that it shows. */
  async command(typed, words = typed, then = undefined) {
    await until(async () => {
      // A terminal or a view that is just opening takes the focus, which closes the palette.
      try {
        await this.page.keyboard.press('F1');
        await this.quickInput.locator('.quick-input-box input').fill(`>${typed}`, { timeout: 5000 });
        await this.choice(words).click({ timeout: 5000 });
        if (then) await this.choice(then).click({ timeout: 15_000 });
        return true;
      } catch {
        return false;
      }
    }, `the palette to offer ${words}`);
  }

  async openFile(file) {
    await this.command('Go to File...');
    await this.quickInput.locator('.quick-input-box input').fill(file);
    await this.choice(path.basename(file)).click();
    await this.page
      .locator('.tab.active')
      .filter({ hasText: path.basename(file) })
      .waitFor();
  }

  /** Types at the end of the line that has `words`, in the file that is open. */
  async typeAfter(words, text) {
    await this.editorText(words).click();
    await this.page.keyboard.press('End');
    await this.page.keyboard.insertText(text);
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  async save() {
    await this.page.locator('.part.editor .view-lines').first().click();
    await this.page.keyboard.press('Control+S');
    await this.page.locator('.tab.active:not(.dirty)').waitFor();
  }

  choice(words) {
    return this.quickInput.locator('.monaco-list-row:visible').filter({ hasText: words }).first();
  }

  /** Types into the input that shows `words`, and presses Enter. */
  async answer(words, text = '') {
    const input = this.quickInput.filter({ hasText: words }).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  async allow(...shown) {
    for (const words of shown) await this.dialog.filter({ hasText: words }).waitFor();
    await this.dialog.getByRole('button').and(this.dialog.locator('.monaco-button:not(.secondary)')).click();
  }

  notification(words) {
    return this.page.locator('.notification-toast').filter({ hasText: words }).first();
  }

  /** The row whose accessible label begins with `name`, and has `state` in its description. */
  row(name, state) {
    const start = name instanceof RegExp ? name.source : `^${escape(name)}`;
    const label = new RegExp(state ? `${start}.* · ${escape(state)}` : start);
    return this.sidebar.getByRole('treeitem', { name: label }).first();
  }

  async expand(name) {
    await this.row(name).locator('.monaco-tl-twistie.collapsed').click();
  }

  /** Clicks a button that shows on a row under the pointer. */
  async press(name, button) {
    await until(async () => {
      await this.row(name).hover();
      return succeeds(this.row(name).getByRole('button', { name: button }).click({ timeout: 3000 }));
    }, `the button ${button} on ${name}`);
  }

  /** Clicks Cancel in the status bar. Other extensions' items arrive late, and can push it from under the pointer. */
  async cancel() {
    await see(this.cancelButton);
    await until(async () => {
      await this.cancelButton.click({ timeout: 3000 }).catch(() => undefined);
      return succeeds(this.cancelButton.waitFor({ state: 'hidden', timeout: 10_000 }));
    }, 'the click on Cancel to end the run');
  }

  /** Drags a part's `right` or `top` edge. */
  async drag(part, edge, pixels) {
    const { x, y, width, height } = await part.boundingBox();
    const [from, by] =
      edge === 'right'
        ? [
            [x + width, y + height / 2],
            [pixels, 0],
          ]
        : [
            [x + width / 2, y],
            [0, pixels],
          ];
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(from[0] + by[0], from[1] + by[1], { steps: 3 });
    await this.page.mouse.up();
  }

  terminal(words) {
    return this.page.locator('.xterm-rows:visible').filter({ hasText: words }).first();
  }

  editorText(words) {
    return this.page
      .locator('.part.editor .view-line')
      .filter({ hasText: new RegExp(escape(words).replaceAll(' ', '\\s')) })
      .first();
  }

  /** Keeps a picture of the window where a failed test's reader can find it. */
  async keepPicture(name) {
    const file = path.join(REPOSITORY, '.cache', 'editor', `${name.replace(/\W+/g, '-').slice(0, 60)}.png`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    await this.page.screenshot({ path: file });
    return file;
  }
}

export const see = (locator) => locator.waitFor();
export const seeText = (locator, words) => locator.filter({ hasText: words }).waitFor();
export const seeNo = (locator) => locator.waitFor({ state: 'hidden' });
