import assert from 'node:assert/strict';
import { detectVerifiers, hasCode } from '../../../../src/core/checks/detect/detect';
import { Sandbox } from '../../../support/sandbox';

const detect = async (root, platform = 'linux') =>
  (await detectVerifiers(root, platform)).map(({ run }) => run);
const scripts = (all) => ({ 'package.json': { scripts: all } });
const TESTS = '<PackageReference Include="Microsoft.NET.Test.Sdk" />';

describe('detectVerifiers', () => {
  describe('from the project', () => {
    for (const [files, expected, platform] of [
      [
        scripts({ test: 'jest', lint: 'eslint .', build: 'tsc', dev: 'vite' }),
        ['npm run build', 'npm run lint', 'npm test'],
      ],
      [
        { ...scripts({ test: 'jest', typecheck: 'tsc', build: 'vite build' }), 'yarn.lock': '' },
        ['yarn run typecheck', 'yarn test'],
      ],
      [{ ...scripts({ test: 'jest' }), 'bun.lock': '' }, ['bun run test']],
      [{ 'package.json': '\ufeff{"packageManager":"pnpm@9.0.0","scripts":{"test":"jest"}}' }, ['pnpm test']],
      [scripts({ test: 'echo "Error: no test specified" && exit 1' }), []],
      [scripts({ test: 'jest --watch', lint: 'eslint --fix .' }), []],
      [{ 'package.json': '{ broken' }, []],
      [{ 'Shop.csproj': '' }, ['dotnet build']],
      [{ 'Shop.sln': '', 'a/A.csproj': '', 'b/B.csproj': TESTS }, ['dotnet build', 'dotnet test']],
      [{ 'Shop.sln': '', 'a/A.csproj': '', 'b/A.UnitTests.csproj': '' }, ['dotnet build', 'dotnet test']],
      [{ 'Contests.csproj': '' }, ['dotnet build']],
      [{ 'src/My Shop.sln': '', 'src/a/A.csproj': '' }, ['dotnet build "src/My Shop.sln"']],
      [
        { 'a/A.csproj': '', 'b/B.csproj': TESTS, 'c/$(x).csproj': '' },
        ['dotnet build a/A.csproj', 'dotnet test b/B.csproj'],
      ],
      [
        { ...scripts({ test: 'jest' }), 'examples/a/A.csproj': '', 'test/fixtures/test_a.py': '' },
        ['npm test'],
      ],
      [{ 'tests/test_cart.py': '' }, ['pytest']],
      [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, ['uv run pytest']],
      [
        { 'pytest.ini': '', '.venv/Scripts/python.exe': '' },
        ['.venv\\Scripts\\python.exe -m pytest'],
        'win32',
      ],
      [
        {
          'pyproject.toml': '[tool.ruff.lint]\n[tool.mypy]\nstrict = true\n',
          'test_a.py': '',
          'uv.lock': '',
        },
        ['uv run ruff check', 'uv run mypy .', 'uv run pytest'],
      ],
      [
        {
          'ruff.toml': '',
          'mypy.ini': '[mypy]\nfiles = src\n',
          '.venv/bin/python': '',
          '.venv/bin/mypy': '',
        },
        ['ruff check', '.venv/bin/python -m mypy'],
        'linux',
      ],
      [
        {
          'global.json': { test: { runner: 'Microsoft.Testing.Platform' } },
          'app/Shop.slnx': '',
          'app/Tests/Tests.csproj': '<PackageReference Include="xunit.v3" />',
        },
        ['dotnet build app/Shop.slnx', 'dotnet test --solution app/Shop.slnx'],
      ],
      [{ 'go.mod': '', Makefile: 'test:\n\tgo test' }, ['go test ./...']],
      [{ 'Cargo.toml': '[workspace]' }, ['cargo test --workspace']],
      [{ 'phpunit.xml.dist': '', 'composer.json': {} }, ['php vendor/bin/phpunit']],
      [{ 'pom.xml': '' }, ['mvn -B test']],
      [{ 'build.gradle.kts': '', gradlew: '' }, ['./gradlew test']],
      [{ 'build.gradle': '', gradlew: '' }, ['.\\gradlew test'], 'win32'],
      [{ Makefile: 'test := 1\nall: a\ncheck: all\n' }, ['make check']],
    ]) {
      it(`${Object.keys(files).join(', ')} -> ${expected.join('; ') || 'none'}`, async () => {
        assert.deepEqual(await detect(new Sandbox().write(files).root, platform), expected);
      });
    }

    it('finds the lock file of a monorepo above a package', async () => {
      const box = new Sandbox().write({
        'pnpm-lock.yaml': '',
        'apps/web/package.json': { scripts: { test: 'jest' } },
      });
      assert.deepEqual(await detect(box.commit().path('apps/web')), ['pnpm test']);
    });
  });

  describe('from AGENTS.md', () => {
    let box;
    before(() => {
      const names = [
        'test',
        'test:unit',
        'test:watch',
        'lint',
        'lint:fix',
        'build',
        'build:deploy',
        'dev',
        'format',
      ];
      box = new Sandbox().write({
        ...scripts(Object.fromEntries(names.map((name) => [name, 'tool']))),
        'web/package.json': { scripts: { test: 'jest' } },
        'tests/test_a.py': '',
      });
      box.commit();
    });
    const fromProject = ['npm run build', 'npm run lint', 'npm test', 'pytest'];

    for (const [guide, expected] of [
      [
        '- ビルド：`dotnet build -warnaserror`\n- 起動: `dotnet run`\nテストは`dotnet test`で実行する。',
        ['dotnet build -warnaserror', 'dotnet test'],
      ],
      [
        '```sh\n$ npm ci\n$ npm run dev\n$ npm run lint  # style\n$ npm test\nnpm run test:unit\n```',
        ['npm run lint', 'npm test'],
      ],
      ['| Test | `cd web && npm install && npm test` |', ['cd web && npm test']],
      ['```\ncd web\nnpm test\n```\n```\ngo vet ./...\n```', ['cd web && npm test', 'go vet ./...']],
      [
        '- Build: cargo build --release\n- Lint: cargo clippy -- -D warnings',
        ['cargo build --release', 'cargo clippy -- -D warnings'],
      ],
      [
        '`dotnet build`, and before a commit `dotnet build -c Release -warnaserror`',
        ['dotnet build -c Release -warnaserror'],
      ],
      [
        'One test: `pytest tests/test_a.py`, `pytest -k name`. All: `uv run pytest tests`',
        ['uv run pytest tests'],
      ],
      ['Never run `npm run build`. Use `npx tsc --noEmit`.', ['npx tsc --noEmit']],
      ['Do not finish until `npm test` passes.', ['npm test']],
      ['`npm run build` は実行しないこと。`npm test` を使う。', ['npm test']],
      ['`cargo fmt`, `cargo fmt --check`, `dotnet format`, `npx prettier --write .`', ['cargo fmt --check']],
      [
        '`npm run test:watch` `npm run lint:fix` `npm run build:deploy` `npm run format` `npx tsc -w` `npx jest -u`',
        fromProject,
      ],
      [
        '`dotnet test <project>` `go test ./path/to/pkg` `npm test -- $FILE` `npm run typecheck` `make test; rm -r web`',
        fromProject,
      ],
      ['Test with `node --test`, or one file with `node --test a.test.js`.', ['node --test']],
      ['make tests pass before you stop', fromProject],
    ]) {
      it(JSON.stringify(guide.slice(0, 70)), async () => {
        assert.deepEqual(await detect(box.write({ 'AGENTS.md': guide }).root), expected);
      });
    }

    it('reads it in UTF-16 with CRLF', async () => {
      box.write({ 'AGENTS.md': Buffer.from('\ufeff```\r\ngo test ./...\r\n```\r\n', 'utf16le') });
      assert.deepEqual(await detect(box.root), ['go test ./...']);
    });
  });
});

describe('hasCode', () => {
  it('is false, and nothing is detected, until there is more than documents and a plan', async () => {
    const names = [
      'README.md',
      'LICENSE',
      'docs/api.html',
      'prd.json',
      '.ralph/config.json',
      '.github/ci.yml',
      'out/a.js',
    ];
    const box = new Sandbox().write(Object.fromEntries(names.map((name) => [name, ''])));
    box.write({ '.gitignore': 'out', 'AGENTS.md': 'Test with `cargo test`.' }).commit();
    assert.deepEqual([await hasCode(box.root), await detect(box.root)], [false, []]);
    box.write({ 'src/main.rs': '' });
    assert.deepEqual([await hasCode(box.root), await detect(box.root)], [true, ['cargo test']]);
  });
});
