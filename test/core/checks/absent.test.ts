import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { MAX_PROBLEMS } from '../../../src/core/checks/output/bounded';
import { runVerifier } from '../../../src/core/checks/run';
import { Sandbox } from '../../support/sandbox';

const TEXT = 'TODO(migrate)';
const search = (box, verifier = {}, options = {}) =>
  runVerifier(
    { absent: TEXT, ...verifier },
    { root: box.root, log: path.join(box.dir, 'logs/absent.log'), ...options },
  );
const places = ({ diagnostics }) =>
  diagnostics.map(({ file, line, column }) => `${file}:${line}:${column}`).sort();
const filesOf = ({ diagnostics }) => diagnostics.map(({ file }) => file).sort();

describe('an absent verifier', () => {
  it('reports each match, in tracked and new files, until there is none', async () => {
    const box = new Sandbox()
      .write({ 'a.js': `\r\n// ${TEXT} ${TEXT}\r\n`, 'b.js': 'TODOmigrate', 'gone.js': TEXT })
      .commit();
    const red = await search(box.write({ '注文 (new).js': TEXT, 'gone.js': null }));
    assert.equal(red.state, 'red');
    assert.deepEqual(places(red), ['a.js:2:18', 'a.js:2:4', '注文 (new).js:1:1']);
    assert.match(fs.readFileSync(red.log, 'utf8'), /^a\.js:2: \/\/ TODO\(migrate\) TODO\(migrate\)$/m);
    assert.equal((await search(box.write({ 'a.js': '', '注文 (new).js': '' }))).state, 'green');
  });

  it("leaves out ignored files, binaries and the loop's own files", async () => {
    const names = [
      'dist/a.js',
      '.ralph/progress.md',
      'prd.json',
      'scripts/ralph/progress.txt',
      'my-plan.md',
      '.config/a.js',
    ];
    const box = new Sandbox().write({
      ...Object.fromEntries(names.map((name) => [name, TEXT])),
      '.gitignore': 'dist',
      'a.png': Buffer.from(`\x89PNG\0\0${TEXT}`, 'latin1'),
    });
    assert.deepEqual(filesOf(await search(box.commit(), {}, { ownFiles: ['my-plan.md'] })), ['.config/a.js']);
  });

  it('looks inside a nested repository', async () => {
    const box = new Sandbox().commit().write({ 'lib/a.js': TEXT });
    box.git('init', '-q', 'lib');
    assert.deepEqual(filesOf(await search(box)), ['lib/a.js']);
  });

  it('covers what its patterns name, and is missing if that is nothing', async () => {
    const box = new Sandbox().write({ 'src/a.js': TEXT, 'src/(old)/b.js': TEXT, 'c.js': TEXT }).commit();
    for (const [patterns, expected] of [
      [['src/**'], ['src/(old)/b.js', 'src/a.js']],
      [['.\\src\\'], ['src/(old)/b.js', 'src/a.js']],
      [['src', '!src/(old)'], ['src/a.js']],
      [['!src'], ['c.js']],
    ]) {
      assert.deepEqual(filesOf(await search(box, { in: patterns })), expected, String(patterns));
    }
    const none = await search(box, { in: ['lib/**'] });
    assert.deepEqual([none.state, none.tail], ['missing', 'No file matches lib/**.']);
  });

  it('reads any ordinary encoding', async () => {
    const utf16 = Buffer.from('// 要移行', 'utf16le');
    const files = {
      'bom.cs': '\ufeff// 要移行',
      'cp932.cs': Buffer.from('2f2f20977688da8d73', 'hex'),
      'euc-jp.cs': Buffer.from('2f2f20cdd7b0dcb9d4', 'hex'),
      'le.cs': Buffer.concat([Buffer.from('fffe', 'hex'), utf16]),
      'unmarked-be.cs': Buffer.from(utf16).swap16(),
    };
    const result = await search(new Sandbox().write(files).commit(), { absent: '要移行' });
    assert.deepEqual(
      places(result),
      Object.keys(files).map((file) => `${file}:1:4`),
    );
  });

  it('finds a match that lies across two blocks of a large file', async () => {
    const box = new Sandbox().commit().write({ 'a.sql': `${'-\n'.repeat(2 ** 19 - 3)}  ${TEXT}` });
    assert.deepEqual(places(await search(box)), [`a.sql:${2 ** 19 - 2}:3`]);
  });

  it('counts the matches that are too many to list', async () => {
    const result = await search(
      new Sandbox().commit().write({ 'a.js': `${TEXT}\n`.repeat(MAX_PROBLEMS + 1) }),
    );
    const total = result.diagnostics.reduce((sum, { count = 1 }) => sum + count, 0);
    assert.deepEqual([total, result.isCapped], [MAX_PROBLEMS + 1, true]);
  });

  it('is never green when cancelled', async () => {
    const box = new Sandbox().write({ 'a.js': '' }).commit();
    assert.equal((await search(box, {}, { signal: AbortSignal.abort() })).state, 'red');
  });
});
