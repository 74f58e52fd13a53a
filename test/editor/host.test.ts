import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import which from 'which';
import { REPOSITORY } from '../support/cli';
import { Sandbox } from '../support/sandbox';
import { provide, provideProgram } from '../support/toolchains';
import { until } from '../support/until';
import { launchBrowser, newWindow } from './support/browser';
import { build, editorEnvironment, QUIET_SETTINGS, Server } from './support/server';

const HOST = path.join(__dirname, 'host');
const OLDEST = '1.93.1';
const DOWNLOADS = path.join(REPOSITORY, '.cache', 'vscode');
const LIMIT_MS = 15 * 60_000;
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY);

/** The suite runs in the editor in one go. Each of its tests is then reported here, under its own title. */
describe('the extension host', function () {
  this.timeout(LIMIT_MS);
  const sandbox = new Sandbox('host');
  const workspace = sandbox.path('tests.code-workspace');
  const env = {
    RALPH_TEST_RESULTS: sandbox.path('results.json'),
    RALPH_TEST_BUILT: '1',
    RALPH_TEST_GREP: process.env.RALPH_TEST_GREP,
    RALPH_TEST_BWRAP: which.sync('bwrap', { nothrow: true }) ?? '',
    TMPDIR: sandbox.dir,
  };
  // The tests add folders. Changing the first one would restart the host.
  sandbox.write({ 'first/.keep': '', 'tests.code-workspace': { folders: [{ path: 'first' }] } });

  before('run the suite', async function () {
    build();
    const desktop =
      hasDisplay &&
      (await downloadAndUnzipVSCode({ version: OLDEST, cachePath: DOWNLOADS }).catch(() => undefined));
    if (desktop) return inVsCode(desktop);
    const [codeServer, chromium] = [
      await provide('code-server'),
      await provideProgram('chromium-headless-shell'),
    ];
    if (!codeServer || !chromium) this.skip();
    await inCodeServer(codeServer, chromium);
  });

  async function inVsCode(vscodeExecutablePath) {
    sandbox.write({ 'data/User/settings.json': QUIET_SETTINGS });

    // The editor inherits whatever is not overridden.
    const others = Object.keys(process.env).filter((name) => !/^(DISPLAY|XAUTHORITY)$/.test(name));
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: REPOSITORY,
      extensionTestsPath: path.join(HOST, 'index.cjs'),
      extensionTestsEnv: {
        ...Object.fromEntries(others.map((name) => [name, undefined])),
        ...editorEnvironment(sandbox),
        ...env,
      },
      launchArgs: [
        workspace,
        `--user-data-dir=${sandbox.path('data')}`,
        `--extensions-dir=${sandbox.path('extensions')}`,
      ],
    });
  }

  async function inCodeServer(prefix, chromium) {
    const server = new Server(prefix).lean();
    const browser = await launchBrowser(chromium);
    try {
      await server.start({ env });
      await runInBrowser(browser, server.url, workspace);
    } finally {
      await browser.close();
      await server.stop();
    }
  }

  const files = fs.readdirSync(HOST).filter((name) => name.endsWith('.suite.ts'));
  const suite = files.map((name) => fs.readFileSync(path.join(HOST, name), 'utf8')).join('');
  for (const [, title] of suite.matchAll(/^ {2}it\('(.+?)', /gm)) {
    if (!new RegExp(env.RALPH_TEST_GREP ?? '').test(title)) continue;
    it(title, () => {
      const results = JSON.parse(sandbox.read('results.json'));
      assert.ok(results[title] === 'passed', results[title] ?? `It did not run: ${JSON.stringify(results)}`);
    });
  }
});

async function runInBrowser(browser, url, workspace) {
  const remote = (file) => `vscode-remote://${new URL(url).host}${file}`;
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', remote(REPOSITORY)],
    ['extensionTestsPath', remote(path.join(HOST, 'index.cjs'))],
  ]);
  const window = await newWindow(browser, url);
  const log = [];
  let exitCode;
  await window.exposeFunction('codeAutomationLog', (_level, args) => void log.push(args.join(' ')));
  await window.exposeFunction('codeAutomationExit', (code) => void (exitCode = code));
  await window.goto(`${url}?${new URLSearchParams({ workspace, payload })}`, { timeout: 0 });
  // The suite knows the editor by its API alone, so nothing needs to be drawn.
  await window.evaluate('document.documentElement.hidden = true');
  await until(() => exitCode !== undefined, 'the suite to end', LIMIT_MS - 60_000);
  assert.equal(exitCode, 0, log.join('\n'));
}
