import assert from 'node:assert/strict';
import fs from 'node:fs';
import {
  copyPath,
  isHeldOpen,
  removePath,
  replaceFile,
  sweepTemporaries,
} from '../../../src/core/process/files';
import { itPosix } from '../../support/posix';
import { Sandbox } from '../../support/sandbox';
import { host, run, script } from './processes';

describe('replaceFile', () => {
  let box;
  beforeEach(() => (box = new Sandbox()));

  it('creates the folder, replaces the content, and leaves nothing else', () => {
    replaceFile(box.path('a/b/計画.json'), 'a longer text');
    replaceFile(box.path('a/b/計画.json'), Buffer.from('new'));
    assert.deepEqual([box.read('a/b/計画.json'), fs.readdirSync(box.path('a/b'))], ['new', ['計画.json']]);
  });

  itPosix('keeps the mode', () => {
    fs.chmodSync(box.write({ file: '' }).path('file'), 0o770);
    replaceFile(box.path('file'), 'new');
    assert.equal(fs.statSync(box.path('file')).mode & 0o777, 0o770);
  });

  itPosix('writes through a link, whether or not its target exists', () => {
    fs.symlinkSync('real/file', box.path('link'));
    for (const text of ['first', 'second']) {
      replaceFile(box.path('link'), text);
      assert.deepEqual([box.read('real/file'), fs.readlinkSync(box.path('link'))], [text, 'real/file']);
    }
  });

  itPosix('keeps the old content when only part of the new fits', async () => {
    box.write({ file: 'old' });
    const writer = host('replace', { file: 'file', size: 100_000 });
    assert.match((await run(box, ['sh', '-c', 'ulimit -f 8; exec "$@"', 'sh', ...writer])).tail, /EFBIG/);
    assert.deepEqual([box.read('file'), fs.readdirSync(box.root)], ['old', ['file']]);
  });

  it('tries again only where Windows has the file open', () => {
    const answers = [
      isHeldOpen('EPERM', 'win32'),
      isHeldOpen('ENOSPC', 'win32'),
      isHeldOpen('EPERM', 'linux'),
    ];
    assert.deepEqual(answers, [true, false, false]);
  });

  it("sweeps a dead writer's temporary file, but not a living one's or the user's", async () => {
    const dead = (await run(box, script('console.log(process.pid)'))).tail.trim();
    const kept = [`.ralph-${process.ppid}.tmp`, 'notes.tmp'];
    for (const name of [`.ralph-${dead}.tmp`, ...kept]) box.write({ [name]: '' });
    sweepTemporaries(box.path('plan.json'));
    sweepTemporaries(box.path('missing/plan.json'));
    assert.deepEqual(fs.readdirSync(box.root).sort(), kept);
  });
});

describe('copyPath and removePath', () => {
  it('copy and remove a folder in a Japanese path, with a read-only file, and leave its neighbour', () => {
    const box = new Sandbox().write({ '注文/履歴/速.txt': 'a', '注文.txt': 'b' });
    fs.chmodSync(box.path('注文/履歴/速.txt'), 0o444);
    copyPath(box.path('注文'), box.path('控え/注文'));
    for (const name of ['注文', '注文', '注文.txt/below']) removePath(box.path(name));
    assert.deepEqual(fs.readdirSync(box.root).sort(), ['控え', '注文.txt']);
    assert.equal(box.read('控え/注文/履歴/速.txt'), 'a');
  });

  itPosix('never follow a link', () => {
    const box = new Sandbox().write({ 'kept/file': 'a', 'from/file': 'b', 'to/other': '' });
    fs.symlinkSync('../kept', box.path('from/link'));
    fs.symlinkSync('missing', box.path('from/broken'));
    fs.symlinkSync('../kept/file', box.path('to/file'));
    copyPath(box.path('from'), box.path('to'));
    assert.deepEqual([fs.readlinkSync(box.path('to/link')), box.read('to/file')], ['../kept', 'b']);
    for (const name of ['from', 'to']) removePath(box.path(name));
    assert.deepEqual([fs.readdirSync(box.root), box.read('kept/file')], [['kept'], 'a']);
  });
});
