import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import manifest from '../../package.json';
import japanese from '../../package.nls.ja.json';
import english from '../../package.nls.json';
import { editorSettings } from '../../scripts/settings';
import { loadConfig } from '../../src/core/config/load';
import { PLAN_GLOBS } from '../../src/core/plan/find/locate';
import { REPOSITORY } from '../support/cli';
import { Sandbox } from '../support/sandbox';

const { contributes, activationEvents } = manifest;
const read = (file) => fs.readFileSync(path.join(REPOSITORY, file), 'utf8');
// Only an editor can load the table.
const COMMANDS = read('src/extension/commands/table.ts').match(/(?<=^ {2}')[\w.-]+(?=': )/gm);
const sorted = (names) => [...new Set(names)].sort();

describe('the manifest', () => {
  it('has the commands of the table', () => {
    assert.deepEqual(sorted(contributes.commands.map(({ command }) => command)), sorted(COMMANDS));
  });

  it('and the buttons in the code name only commands that exist', () => {
    const folder = 'src/extension';
    const sources = fs
      .readdirSync(path.join(REPOSITORY, folder), { recursive: true })
      .filter((file) => file.endsWith('.ts'));
    const text = [
      JSON.stringify([contributes.menus, english, japanese]),
      ...sources.map((file) => read(path.join(folder, file))),
    ].join();
    const named = text.match(
      /(?<=(command"?: ?['"]?|(?:executeCommand|button|link)\('))(ralph[\w.-]+|cancel-ralph)/g,
    );
    assert.deepEqual(
      sorted(named).filter((id) => !COMMANDS.includes(id)),
      ['ralph.stories.focus'],
    );
  });

  it('lets the palette find the three public commands by their ids, in both languages', () => {
    for (const id of ['ralph-loop', 'cancel-ralph', 'ralph-loop-help']) {
      const key = contributes.commands.find(({ command }) => command === id).title.slice(1, -1);
      for (const texts of [english, japanese]) assert.ok(texts[key].includes(id), texts[key]);
    }
  });

  it("has the schema's settings (npx tsx scripts/settings.ts writes them)", () => {
    const { properties, texts } = editorSettings();
    assert.deepEqual(contributes.configuration.properties, properties);
    assert.deepEqual({ ...english, ...texts }, english);
  });

  it('has defaults that mean the same as no settings', () => {
    const { root } = new Sandbox();
    const defaults = Object.entries(contributes.configuration.properties).map(([key, setting]) => [
      key.replace('ralph.', ''),
      setting.default,
    ]);
    assert.deepEqual(loadConfig(root, {}, Object.fromEntries(defaults)), loadConfig(root));
  });

  it('has every text in both languages, and no other', () => {
    const used = sorted(JSON.stringify(manifest).match(/(?<="%)[^%"]+(?=%")/g));
    assert.deepEqual(sorted(Object.keys(english)), used);
    assert.deepEqual(sorted(Object.keys(japanese)), used);
    assert.deepEqual(
      used.filter((key) => english[key] === japanese[key]),
      [],
    );
  });

  it('names only files that exist', () => {
    const files = JSON.stringify([manifest.icon, contributes, english, japanese]).match(/media\/[\w./]+/g);
    assert.deepEqual(
      files.filter((file) => !fs.existsSync(path.join(REPOSITORY, file))),
      [],
    );
  });

  it('activates for every place where a plan can be, and never for a window as such', () => {
    const places = activationEvents.flatMap((event) => /^workspaceContains:(.*)/.exec(event)?.[1] ?? []);
    const isCovered = picomatch(
      places.map((place) => `${place}{,/**}`),
      { dot: true },
    );
    assert.deepEqual(
      PLAN_GLOBS.filter((glob) => !isCovered(glob)),
      [],
    );
    assert.ok(!activationEvents.includes('*') && !activationEvents.includes('onStartupFinished'));
  });

  it("has every step of the walkthrough in the view's menu too, since Cursor may not show walkthroughs", () => {
    const texts = contributes.walkthroughs
      .flatMap(({ steps }) => steps)
      .map(({ description }) => english[description.slice(1, -1)]);
    const linked = texts.join().match(/(?<=\(command:)[^)]+/g);
    const inMenu = contributes.menus['view/title'].map(({ command }) => command);
    assert.deepEqual(
      linked.filter((command) => !inMenu.includes(command)),
      [],
    );
  });

  it('has every command that the palette shows in docs/editor.md', () => {
    const hidden = contributes.menus.commandPalette
      .filter(({ when }) => when === 'false')
      .map(({ command }) => command);
    const page = read('docs/editor.md');
    assert.deepEqual(
      COMMANDS.filter((id) => !hidden.includes(id) && !page.includes(`\`${id}\``)),
      [],
    );
  });
});
