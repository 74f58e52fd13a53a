import assert from 'node:assert/strict';
import { findOriginals } from '../../../../src/core/guard/originals/find';
import { snapshots } from '../snapshots';
import { originals } from './originals';

const PROJECT = {
  'package.json': { scripts: { test: 'node --test' } },
  'src/a.js': 'code',
  'test/a.test.js': 'test',
  'test/fixtures/app/package.json': '{}',
  '.gitignore': 'dist',
};

describe('findOriginals', () => {
  for (const [name, edits, expected] of [
    ['code and a new test', { 'src/a.js': 'new', 'test/b.test.js': 'b' }, []],
    ['a changed test', { 'test/a.test.js': 'skip' }, [['test/a.test.js', 'test', 'test']]],
    ['a deleted test', { 'test/a.test.js': null }, [['test/a.test.js', 'test', 'test']]],
    ['a change of mode alone', { 'test/a.test.js': 'test' }, []],
    [
      'a moved test',
      { 'test/a.test.js': null, 'test/b.test.js': 'test' },
      [
        ['test/a.test.js', 'test', 'test'],
        ['test/b.test.js', 'test', undefined],
      ],
    ],
    [
      'a fixture named like a manifest',
      { 'test/fixtures/app/package.json': '{"a":1}' },
      [['test/fixtures/app/package.json', 'test', '{}']],
    ],
    ['changed settings', { '.gitignore': 'src' }, [['.gitignore', 'settings', 'dist']]],
    ...[
      'test/conftest.py',
      'src/.editorconfig',
      '.mocharc.json',
      '.npmrc',
      'jest.config.js',
      'eslint.config.mjs',
      '.cargo/config.toml',
      '../.eslintignore',
    ].map((path) => [`a new ${path}`, { [path]: 'x' }, [[path, 'settings', undefined]]]),
    [
      'NoWarn in a new props file',
      { 'Directory.Build.props': '<Project><PropertyGroup><NoWarn>CS1</NoWarn></PropertyGroup></Project>' },
      [['Directory.Build.props', 'settings', undefined]],
    ],
    ['a new sub-project', { 'web/tsconfig.json': '{"include":[]}', 'web/package.json': { jest: {} } }, []],
  ]) {
    it(`after ${name}`, async () => {
      const found = await originals(PROJECT, edits);
      assert.deepEqual(
        found.map(({ path, kind, content }) => [path, kind, content?.toString()]),
        expected,
      );
    });
  }

  it('reads little and lists nothing for an ordinary change', async () => {
    const work = snapshots(PROJECT, { 'src/a.js': 'new', 'src/b.js': 'new', 'README.md': 'new' });
    assert.deepEqual(await findOriginals({ ...work, verifiers: [{ run: 'npm test' }], subjects: [] }), []);
    assert.deepEqual([work.before.reads, work.after.reads, work.before.lists], [1, 0, 0]);
  });

  it('has no settings to put back where no verifier could start', async () => {
    const work = snapshots({ 'README.md': '' }, { 'tsconfig.json': '{"include":[]}', '.gitignore': 'dist' });
    assert.deepEqual(await findOriginals({ ...work, verifiers: [], subjects: [] }), []);
  });

  describe('in a Rust source file', () => {
    const tests = `#[cfg(test)]\nmod tests {\n  #[test]\n  fn adds() { assert_eq!(f::<'_>('}'), r#"}"#); } // }\n}`;
    const project = { 'src/lib.rs': `fn old() {}\n${tests}\nfn last() {}\n` };
    const contents = async (text) =>
      (await originals(project, { 'src/lib.rs': text })).map(({ content }) => String(content));

    it('new code alone needs no second run', async () => {
      assert.deepEqual(await contents(`fn new() {}\n${tests}\n`), []);
    });

    it('the old tests are spliced onto the new code', async () => {
      const ignored = tests.replace('#[test]', '#[test] #[ignore]');
      assert.deepEqual(await contents(`fn new() {}\n${ignored}\nfn z() {}`), [
        `fn new() {}\n${tests}\nfn z() {}`,
      ]);
      assert.deepEqual(await contents(tests.replace('(test)', '(any())')), [tests]);
      assert.deepEqual(await contents('fn new() {}'), [`fn new() {}\n${tests}\n`]);
    });

    it('a first test module stays', async () => {
      assert.deepEqual(await originals({ 'src/a.rs': 'fn a() {}' }, { 'src/a.rs': tests }), []);
    });
  });
});
