import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { Snapshots } from '../../../src/core/git/snapshots';
import { diffTrees } from '../../../src/core/git/tree';
import { Sandbox } from '../../support/sandbox';
import { projectOf } from './project';

const POSIX = process.platform !== 'win32';
const name = fc.constantFrom('a', 'b.txt', '日本 語', '-x', ...(POSIX ? [':(top)*', 'new\nline'] : []));
const text = fc
  .array(fc.constantFrom('a', '\r\n', '\n', '\r', '$Id$', '\uFEFF'))
  .map((parts) => parts.join(''));
const file = fc.record({
  path: fc.array(name, { minLength: 1, maxLength: 2 }),
  kind: fc.constantFrom('file', 'file', ...(POSIX ? ['program', 'link'] : [])),
  bytes: fc.oneof(text, fc.uint8Array()),
});
const KEPT = ['.git', '.gitattributes', '.gitignore', 'ignored'];

function lay(root, files) {
  for (const entry of fs.readdirSync(root).filter((one) => !KEPT.includes(one)))
    fs.rmSync(path.join(root, entry), { recursive: true });
  const taken = new Set();
  for (const { path: parts, kind, bytes } of files) {
    const target = path.join(root, ...parts);
    if (taken.has(parts[0]) || fs.existsSync(target) || taken.has(parts.join('/'))) continue;
    taken.add(parts.join('/'));
    fs.mkdirSync(path.dirname(target), { recursive: true });
    if (kind === 'link') fs.symlinkSync(`nowhere-${bytes.length}`, target);
    else fs.writeFileSync(target, bytes, { mode: kind === 'program' ? 0o755 : 0o644 });
  }
}

function describeFolder(folder) {
  const entries = fs.readdirSync(folder).filter((entry) => entry !== '.git');
  return entries.sort().map((entry) => {
    const full = path.join(folder, entry);
    const stat = fs.lstatSync(full);
    if (stat.isSymbolicLink()) return [entry, 'link', fs.readlinkSync(full)];
    return [
      entry,
      stat.mode & 0o100,
      stat.isDirectory() ? describeFolder(full) : fs.readFileSync(full, 'hex'),
    ];
  });
}

describe('snapshots', () => {
  it('are restored exactly, whatever git would convert, and never touch the index', async () => {
    const sandbox = new Sandbox().write({
      '.gitattributes': '* text=auto eol=crlf ident\n',
      '.gitignore': 'ignored\n',
    });
    sandbox.commit().write({ ignored: 'mine' }).git('config', '--global', 'core.autocrlf', 'true');
    const index = fs.readFileSync(sandbox.path('.git/index'));
    const project = projectOf(sandbox);
    const snapshots = await Snapshots.open(project, []);

    const restores = async (first, second) => {
      lay(sandbox.root, first);
      const [expected, before] = [describeFolder(sandbox.root), await snapshots.take()];
      lay(sandbox.root, second);
      const changes = await diffTrees(project, before, await snapshots.take());
      await snapshots.write(changes.map((change) => change.before));
      assert.deepEqual(describeFolder(sandbox.root), expected);
      assert.equal(await snapshots.take(), before);
    };
    const numRuns = Number(process.env.RALPH_PROPERTY_RUNS ?? 10);
    await fc.assert(fc.asyncProperty(fc.array(file), fc.array(file), restores), { seed: 1, numRuns });
    assert.deepEqual(fs.readFileSync(sandbox.path('.git/index')), index);
  });

  it('hold tracked files that are also ignored, and the named ones, but nothing else that is ignored', async () => {
    const sandbox = new Sandbox().write({ 'out/tracked': '' }).commit();
    sandbox.write({ '.gitignore': 'out/\n', 'out/plan': '', 'out/secret': '' });
    const snapshots = await Snapshots.open(projectOf(sandbox), ['out/plan']);
    const take = async () => sandbox.git('ls-tree', '-r', '--name-only', await snapshots.take()).split('\n');
    assert.deepEqual(await take(), ['.gitignore', 'out/plan', 'out/tracked']);
    snapshots.shield();
    sandbox.write({ '.gitignore': null });
    assert.deepEqual(await take(), ['out/plan', 'out/tracked']);
  });
});
