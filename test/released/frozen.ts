// A project with all that the loop stored in it, as one YAML file that can be read, and restored anywhere at any time.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import YAML from 'yaml';
import { Sandbox } from '../support/sandbox';

const FOLDERS = ['project', 'project.ralph-worktrees'];
const LEFT_OUT = /^project\/\.git\/(objects\/|hooks\/|description$)/;
/** No system hands out this pid. */
const DEAD = '"process":{"pid":2147483647,"host":"elsewhere","started":"0"}';

const fixtureFile = (name) => path.join(__dirname, 'fixtures', `${name}.yaml`);

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

function git(sandbox, args, { index, input } = {}) {
  const env = { ...sandbox.env, ...(index && { GIT_INDEX_FILE: index }) };
  const options = { cwd: sandbox.root, env, input, encoding: 'utf8' };
  return execFileSync('git', ['-c', 'core.quotepath=false', ...args], options);
}

/** `printed` is what some commands printed at that moment, by their arguments. */
export function freeze(sandbox, name, printed) {
  const now = Date.now();
  const portable = (text) =>
    text
      .replaceAll(sandbox.dir, '{{sandbox}}')
      .replace(/"process":\{.*?\}/g, DEAD)
      .replace(/\b\d{13}\b/g, (time) => `{{${now - time} ms ago}}`);

  const files = {};
  const names = fs.readdirSync(sandbox.dir, { recursive: true }).sort();
  for (const name of names.filter((one) => FOLDERS.includes(one.split('/')[0]) && !LEFT_OUT.test(one))) {
    const file = path.join(sandbox.dir, name);
    const stats = fs.statSync(file);
    if (stats.isDirectory()) {
      if (fs.readdirSync(file).length === 0) files[name] = { folder: true };
      continue;
    }
    const text = fs.readFileSync(file, 'utf8');
    const content = text.startsWith('DIRC')
      ? { index: git(sandbox, ['ls-files', '--stage'], { index: file }) }
      : { text: portable(text) };
    files[name] = { ageMs: Math.round(now - stats.mtimeMs), ...content };
  }

  const objects = {};
  for (const line of sandbox.git('cat-file', '--batch-all-objects', '--batch-check').split('\n')) {
    const [oid, type] = line.split(' ');
    objects[oid] = { [type]: git(sandbox, ['cat-file', '-p', oid]) };
  }

  const text = YAML.stringify({ printed: mapValues(printed, portable), files, objects }, { lineWidth: 0 });
  fs.writeFileSync(fixtureFile(name), `# Written by scripts/freeze-release.ts. Never edit it.\n${text}`);
  return text;
}

/** The project as it was frozen, as if that had been `hoursAgo`. Gives `{ sandbox, printed }`. */
export function thaw(name, hoursAgo = 0) {
  const { printed, files, objects } = YAML.parse(fs.readFileSync(fixtureFile(name), 'utf8'));
  const sandbox = new Sandbox();
  const then = Date.now() - hoursAgo * 3_600_000;
  const local = (text) =>
    text.replaceAll('{{sandbox}}', sandbox.dir).replace(/\{\{(-?\d+) ms ago\}\}/g, (_, ms) => then - ms);

  for (const [oid, object] of Object.entries(objects))
    writeObject(sandbox, oid, ...Object.entries(object)[0]);
  // An index takes git, and git takes the other files.
  const ordered = Object.entries(files).sort(([, a], [, b]) => ('index' in a) - ('index' in b));
  for (const [name, { folder, text, index, ageMs }] of ordered) {
    const file = path.join(sandbox.dir, name);
    fs.mkdirSync(folder ? file : path.dirname(file), { recursive: true });
    if (folder) continue;
    if (index === undefined) fs.writeFileSync(file, local(text));
    else git(sandbox, ['update-index', '--index-info'], { index: file, input: index });
    fs.utimesSync(file, new Date(then - ageMs), new Date(then - ageMs));
  }
  return { sandbox, printed: mapValues(printed, local) };
}

function writeObject(sandbox, oid, type, text) {
  const content = type === 'tree' ? treeBytes(text) : Buffer.from(text);
  const bytes = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
  assert.equal(createHash('sha1').update(bytes).digest('hex'), oid, 'The fixture has been edited.');
  sandbox.write({ [`.git/objects/${oid.slice(0, 2)}/${oid.slice(2)}`]: deflateSync(bytes) });
}

const treeBytes = (listing) =>
  Buffer.concat(
    [...listing.matchAll(/^0?(\d+) \w+ (\w+)\t(.*)$/gm)].flatMap(([, mode, oid, name]) => [
      Buffer.from(`${mode} ${name}\0`),
      Buffer.from(oid, 'hex'),
    ]),
  );
