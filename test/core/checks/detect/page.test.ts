import assert from 'node:assert/strict';
import { proposePage } from '../../../../src/core/checks/detect/page';
import { Sandbox } from '../../../support/sandbox';

const scripts = (list, file = 'package.json') => ({ [file]: { scripts: list } });
const WEB = { 'src/Shop/Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web" />' };
const DOTNET = 'dotnet run --project src/Shop/Shop.csproj -- --urls http://localhost:';
const LAUNCH = {
  iisSettings: { iisExpress: { applicationUrl: 'http://localhost:1111' } },
  profiles: { https: { applicationUrl: 'https://localhost:7001;http://localhost:5123' } },
};

describe('proposePage', () => {
  for (const [title, files, port, serve] of [
    ['Vite', scripts({ dev: 'vite' }), 5173, 'npm run dev'],
    [
      "a script's own port",
      { ...scripts({ start: 'vite dev --port=4000' }), 'yarn.lock': '' },
      4000,
      'yarn run start',
    ],
    [
      "the port in Vite's settings",
      {
        ...scripts({ dev: 'vite --open' }),
        'vite.config.ts': 'preview: { port: 1 }, server: { hmr: { port: 2 }, port: 8080 }',
      },
      8080,
      'npm run dev',
    ],
    ['Next.js', scripts({ dev: 'next dev --turbopack', start: 'next start' }), 3000, 'npm run dev'],
    [
      'Next.js in a folder',
      scripts({ dev: 'next -p 3100' }, 'web app/package.json'),
      3100,
      'cd "web app" && npm run dev',
    ],
    [
      'Razor pages',
      { ...WEB, 'src/Shop/Pages/Index.cshtml': '', 'src/Shop/Properties/launchSettings.json': LAUNCH },
      5123,
      `${DOTNET}5123`,
    ],
    [
      'a minimal web app',
      { ...WEB, 'src/Shop/Program.cs': 'app.MapGet("/", () => "Hi");' },
      5000,
      `${DOTNET}5000`,
    ],
  ]) {
    it(`proposes one for ${title}`, () => {
      assert.deepEqual(proposePage(new Sandbox().write(files).root), {
        page: `http://localhost:${port}/`,
        serve,
      });
    });
  }

  for (const [title, files] of [
    [
      'scripts that serve nothing',
      scripts({ dev: 'vite build --watch', start: 'vitest', serve: 'next build' }),
    ],
    ['a library', { ...scripts({ dev: 'vite' }), 'vite.config.js': 'build: { lib: {} }' }],
    ['an example', scripts({ dev: 'vite' }, 'examples/one/package.json')],
    ['a folder whose name is shell syntax', scripts({ dev: 'vite' }, 'a;b/package.json')],
    ['an API', { ...WEB, 'src/Shop/Program.cs': 'app.MapControllers();' }],
    ['a console program', { 'Tool.csproj': '<Project Sdk="Microsoft.NET.Sdk" />' }],
  ]) {
    it(`proposes none for ${title}`, () =>
      assert.equal(proposePage(new Sandbox().write(files).root), undefined));
  }
});
