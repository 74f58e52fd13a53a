import assert from 'node:assert/strict';
import { nodeVersionFile, proposeSetupCommand } from '../../../src/core/checks/detect/dependencies';
import { Sandbox } from '../../support/sandbox';

const MANIFEST = { devDependencies: { vitest: '4' } };
const having = (names) =>
  new Sandbox().write({
    '.git/HEAD': '',
    ...Object.fromEntries(names.split(' ').map((name) => [name, MANIFEST])),
  });

describe('the setup command', () => {
  for (const [files, command, root = '.'] of [
    ['package.json package-lock.json', 'npm ci'],
    ['package.json', 'npm install --no-package-lock'],
    ['package.json yarn.lock', 'yarn install --frozen-lockfile'],
    ['package.json yarn.lock .yarnrc.yml', 'yarn install --immutable'],
    ['package.json bun.lock', 'bun install --frozen-lockfile'],
    ['package.json pnpm-lock.yaml web/package.json', 'pnpm install --frozen-lockfile'],
    ['package.json pnpm-lock.yaml apps/web/package.json', 'pnpm install --frozen-lockfile', 'apps/web'],
    [
      'pyproject.toml uv.lock web/package.json web/package-lock.json',
      'cd web && npm ci && cd .. && uv sync --locked',
    ],
    ['pyproject.toml poetry.lock', 'poetry install'],
    ['composer.json composer.lock', 'composer install --no-interaction'],
    ['requirements.txt go.mod examples/package.json a;b/package.json', undefined],
  ]) {
    it(`is ${command} for ${files}`, () =>
      assert.equal(proposeSetupCommand(having(files).path(root)), command));
  }

  it('is none for a package that needs nothing', () => {
    assert.equal(
      proposeSetupCommand(new Sandbox().write({ 'package.json': { dependencies: {} } }).root),
      undefined,
    );
  });
});

describe("the file with the project's Node", () => {
  for (const [files, expected] of [
    [{ '.nvmrc': 'v22.1.0\r\n', 'app/package.json': {} }, '.nvmrc'],
    [{ '.nvmrc': '20', 'app/.node-version': 'lts/*' }, 'app/.node-version'],
    [{ '.tool-versions': 'python 3.12\nnodejs 24.1.0\n' }, '.tool-versions'],
    [
      { '.tool-versions': 'python 3.12\n', 'app/package.json': { engines: { node: '>=18' } } },
      'app/package.json',
    ],
    [{ 'app/package.json': { volta: { node: '18.20.0' } } }, undefined],
    [{ 'app/package.json': { engines: null } }, undefined],
  ]) {
    it(`is ${expected} for ${JSON.stringify(files)}`, () => {
      const box = new Sandbox().write(files);
      assert.equal(nodeVersionFile(box.path('app'), box.root), expected);
    });
  }
});
