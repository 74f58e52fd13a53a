import assert from 'node:assert/strict';
import { originals } from './originals';

const npm = (scripts, more) => ({ 'package.json': { scripts, ...more } });

/** A verifier, the project, and those of its files that are scripts. Every other file is code under test. */
const CASES = [
  [
    'node check.js',
    { 'check.js': "require('./src/app.js'); require('./app')", 'src/app.js': '', 'app.js': '' },
    ['check.js'],
  ],
  [
    'node check.js',
    { 'check.js': "require('./checkout'); require('./tools/slug')", 'checkout.js': '', 'tools/slug.js': '' },
    ['check.js'],
  ],
  [
    'node check.js',
    { 'check.js': "execSync('node greet.js Ann')", 'greet.js': 'process.exit(0)' },
    ['check.js'],
  ],
  [
    'node check.js',
    { 'check.js': "import './scripts/rules.mjs'", 'scripts/rules.mjs': '' },
    ['check.js', 'scripts/rules.mjs'],
  ],
  ['node v.js', { 'v.js': 'process.exit(ok ? 0 : 1)' }, ['v.js']],
  ['node greet.js', { 'greet.js': 'console.log(1)' }, []],
  ['node src/cli.js --help', { 'src/cli.js': 'process.exit(0)' }, []],
  ['node todo.js list', { ...npm({}, { bin: { todo: './todo.js' } }), 'todo.js': 'process.exit(0)' }, []],
  ['eslint src/a.js scripts/b.js', { 'src/a.js': '', 'scripts/b.js': '' }, []],
  ['node --check scripts/b.js && bash -n scripts/c.sh', { 'scripts/b.js': '', 'scripts/c.sh': '' }, []],
  ['grep x a.txt', { 'a.txt': '' }, []],
  ['node app.js | grep Hello', { 'app.js': 'process.exit(0)' }, []],
  ['test "$(sh greet.sh)" = Hello', { 'greet.sh': '' }, []],
  ['node scripts/report.js > out.txt && grep Total out.txt', { 'scripts/report.js': '' }, []],
  ['CI=1 node scripts/all.js 2>&1 | tee log', { 'scripts/all.js': '' }, ['scripts/all.js']],
  [
    'node scripts/check-migrate.js',
    { 'scripts/check-migrate.js': "require('./migrate')", 'scripts/migrate.js': '' },
    ['scripts/check-migrate.js'],
  ],
  ['sh check.sh', { 'check.sh': './greet.sh Ann || exit 1', 'greet.sh': 'echo' }, ['check.sh']],
  [
    'npm test',
    {
      ...npm({
        pretest: 'npm run -s style',
        style: 'bash scripts/a.sh',
        test: 'true',
        deploy: 'sh scripts/d.sh',
      }),
      'scripts/a.sh': '# not scripts/d.sh\n. "$(dirname "$0")/b.sh"',
      'scripts/b.sh': 'python3 scripts/c.py',
      'scripts/c.py': 'import os, rules\nfrom shop import cart',
      'scripts/rules.py': '',
      'scripts/d.sh': '',
      'shop/cart.py': '',
    },
    ['scripts/a.sh', 'scripts/b.sh', 'scripts/c.py', 'scripts/rules.py'],
  ],
  [
    'cd web && yarn lint',
    { 'web/package.json': { scripts: { lint: 'node lint.js' } }, 'web/lint.js': '' },
    ['web/lint.js'],
  ],
  ['turbo run test', { 'p/package.json': { scripts: { test: './ci.sh' } }, 'p/ci.sh': '' }, ['p/ci.sh']],
  [
    'concurrently npm:lint "sh b.sh"',
    { ...npm({ lint: 'sh a.sh' }), 'a.sh': '', 'b.sh': '' },
    ['a.sh', 'b.sh'],
  ],
  [
    'bun run lint -- docs',
    { ...npm({ lint: 'sh a.sh', docs: 'sh b.sh' }), 'a.sh': '', 'b.sh': '' },
    ['a.sh'],
  ],
  ['uv run python scripts/a.py', { 'scripts/a.py': '' }, ['scripts/a.py']],
  ['uv run --with rich python scripts/a.py', { 'scripts/a.py': '' }, ['scripts/a.py']],
  ['env -u CI timeout -s KILL 9 nice sh a.sh', { 'a.sh': '' }, ['a.sh']],
  ['dotenv -e .env.test -- sh a.sh', { 'a.sh': '' }, ['a.sh']],
  ['node --env-file=.env --max-old-space-size=4096 ci.js', { 'ci.js': '' }, ['ci.js']],
  ['python -W error scripts/a.py scripts/b.py', { 'scripts/a.py': '', 'scripts/b.py': '' }, ['scripts/a.py']],
  ['make', { Makefile: 'all:\n\tsh a.sh\ndocs:\n\tsh b.sh', 'a.sh': '', 'b.sh': '' }, ['a.sh']],
  ['npm test', { ...npm({ test: 'true', posttest: 'sh ci.sh' }), 'ci.sh': '' }, ['ci.sh']],
  ['pnpm -r test', { 'p/a/package.json': { scripts: { test: './ci.sh' } }, 'p/a/ci.sh': '' }, ['p/a/ci.sh']],
  ['npm test', { ...npm({ test: 'run-s "t:*"', 't:a': 'npm test && node ci.js' }), 'ci.js': '' }, ['ci.js']],
  [
    'make check',
    { Makefile: 'RUN = sh\ncheck: style\nstyle:\n\t@$(RUN) tools/style.sh\n', 'tools/style.sh': '' },
    ['tools/style.sh'],
  ],
  [
    'scripts\\all.cmd',
    { 'scripts/all.cmd': 'call %~dp0more.cmd', 'scripts/more.cmd': '' },
    ['scripts/all.cmd', 'scripts/more.cmd'],
  ],
  ['pwsh -ExecutionPolicy Bypass -File .\\build.ps1', { 'build.ps1': '' }, ['build.ps1']],
  ['bash -euo pipefail "検査 一式.sh"', { '検査 一式.sh': '' }, ['検査 一式.sh']],
  ['sh -c "python -m tools.audit"', { 'tools/audit.py': '' }, ['tools/audit.py']],
];

describe('the scripts that a verifier calls', () => {
  for (const [run, project, scripts] of CASES) {
    it(`${run}, among ${Object.keys(project).join(', ')}`, async () => {
      const edited = Object.keys(project).filter((path) => !/package\.json|Makefile/.test(path));
      const found = await originals(project, Object.fromEntries(edited.map((path) => [path, 'edited'])), run);
      assert.deepEqual(
        found.map(({ path, kind }) => [path, kind]),
        scripts.map((path) => [path, 'script']),
      );
    });
  }

  it('never include a file that the story is about', async () => {
    const [project, edits] = [{ 'scripts/build.js': 'a' }, { 'scripts/build.js': 'b' }];
    assert.equal((await originals(project, edits, 'node scripts/build.js')).length, 1);
    assert.deepEqual(await originals(project, edits, 'node scripts/build.js', ['scripts/build.js']), []);
  });

  it('never include what a test imports', async () => {
    const project = { 'test/a.js': "assert(require('../scripts/build.js'))", 'scripts/build.js': 'a' };
    assert.deepEqual(await originals(project, { 'scripts/build.js': 'b' }, 'node test/a.js'), []);
  });

  it('include the settings that a tool is given', async () => {
    const [found] = await originals(
      { 'conf/l.json': 'a' },
      { 'conf/l.json': 'b' },
      'npx eslint --config=conf/l.json',
    );
    assert.equal(found.kind, 'settings');
  });
});
