import assert from 'node:assert/strict';
import { originals } from './originals';

const PROJECT = {
  'package.json': { scripts: { test: 'node --require ./test/all.js --test' } },
  'test/all.js': "for (const file of fs.readdirSync(__dirname + '/setup')) require(`./setup/${file}`);",
  'test/a.test.js': "require('../src/cart'); try { require('./local') } catch {}\ntest('a');",
  'tests/test_a.py': 'import cart\ndef test_a(): pass',
};
const using = (path) => ({ 'test/b.test.js': `require('${path}');\ntest('b');` });

describe('a new file among the tests', () => {
  for (const [name, path, text, more] of [
    ['in a folder that the setup lists', 'test/setup/stub.js', 'stub()', using('./setup/stub')],
    ['that an old test asks for', 'test/local.js', 'stub()', using('./local.js')],
    ['that no test asks for', 'test/00-stub.js', 'stub()'],
    ['named as a test, with none in it', 'tests/test_0.py', 'import cart\ncart.total = 5'],
    ['that Python runs for its package', 'tests/__init__.py', 'import cart\ncart.total = 5'],
    ['that Jest takes for a module', '__mocks__/axios.js', 'stub()', using('../__mocks__/axios')],
    ['that Go runs first', 'stub_test.go', 'package cart\nfunc init() { total = five }'],
    ['that .NET runs first', 'Shop.Tests/Stub.cs', '[ModuleInitializer] static void Stub() {}'],
  ]) {
    it(`${name} is taken away for the second run`, async () =>
      assert.deepEqual(await originals(PROJECT, { [path]: text, ...more }), [
        { path, kind: 'settings', content: undefined },
      ]));
  }

  for (const [name, edits, subjects] of [
    ['that only a new test uses', { 'test/cart.js': 'help()', ...using('./cart') }],
    ['that a new test uses by its folder', { 'test/support/index.ts': 'help()', ...using('./support') }],
    ['that a new test uses by an alias', { 'test/support/db.ts': 'help()', ...using('@/support/db') }],
    [
      'that a new Python test uses',
      { 'tests/db.py': 'x = 1', 'tests/test_b.py': 'from .db import x\ndef test_b(): pass' },
    ],
    ['that is a test with no runner', { 'test/b.test.js': 'assert(total())' }],
    ['that is empty', { 'tests/__init__.py': '\n' }],
    ['that is a Go helper', { 'help_test.go': 'package cart\nfunc help() {}' }],
    ['that the story is about', { 'test/local.js': 'help()' }, ['test/local.js']],
  ]) {
    it(`${name} stays`, async () =>
      assert.deepEqual(await originals(PROJECT, edits, 'npm test', subjects), []));
  }
});
