import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { REPOSITORY } from '../../support/cli';
import { Sandbox } from '../../support/sandbox';
import { until } from '../../support/until';

/** No welcome page, no chat, and nothing that asks the network. */
export const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.tsserver.useSyntaxServer': 'always',
  'chat.disableAIFeatures': true,
  'terminal.integrated.gpuAcceleration': 'off',
  'remote.autoForwardPorts': false,
  'git.openRepositoryInParentFolders': 'never',
  'files.autoSave': 'off',
  'npm.autoDetect': 'off',
  'editor.cursorBlinking': 'solid',
};

export function build() {
  if (process.env.RALPH_TEST_BUILT === '1' && fs.existsSync(path.join(REPOSITORY, 'dist/extension.js')))
    return;
  execFileSync(process.execPath, ['esbuild.config.mjs'], { cwd: REPOSITORY, stdio: 'pipe' });
}

/** The editor's environment. Without VSCODE_CLI it would ask a login shell, and get this machine's PATH. */
export const editorEnvironment = (sandbox) => ({
  ...sandbox.env,
  SHELL: path.join(sandbox.bin, 'sh'),
  VSCODE_CLI: '1',
  EXTENSIONS_GALLERY: '{}',
});

/** All that the tests use of the editor's own extensions. */
const BUILT_IN = ['theme-defaults', 'markdown-basics', 'markdown-language-features'];

let installed;

/** code-server on loopback, with a HOME and a PATH of its own. */
export class Server {
  sandbox = new Sandbox('editor');

  /** `prefix` is where code-server is installed. */
  constructor(prefix) {
    this.node = path.join(prefix, 'bin', 'node');
    this.prefix = prefix;
    this.args = [
      path.join(prefix, 'share/code-server/out/node/entry.js'),
      ...['--user-data-dir', this.sandbox.path('data')],
    ];
    this.extensions = this.sandbox.path('extensions');
    this.configure({});
  }

  configure(settings) {
    this.sandbox.write({ 'data/User/settings.json': { ...QUIET_SETTINGS, ...settings } });
    return this;
  }

  /** For tests, where nobody looks at it or times it: without the other built-in extensions, and keeping compiled code. */
  lean() {
    const all = path.join(this.prefix, 'share/code-server/lib/vscode/extensions');
    const folder = this.sandbox.path('built-in');
    fs.mkdirSync(folder);
    for (const name of BUILT_IN) fs.symlinkSync(path.join(all, name), path.join(folder, name));
    this.args.push('--builtin-extensions-dir', folder);
    this.sandbox.env.NODE_COMPILE_CACHE = path.join(REPOSITORY, 'node_modules', '.cache', 'code-server');
    return this;
  }

  /** Packages the extension as `npm run package` does, and installs that. The servers of one process share it. `otherBuild` is a `.vsix` to install instead. */
  async install(otherBuild?: string) {
    const folder = await (otherBuild ? this.installAnew(otherBuild) : (installed ??= this.installAnew()));
    this.extensions = path.join(folder, 'extensions');
    this.vsix = path.join(folder, 'ralph-loop.vsix');
    return this;
  }

  private async installAnew(otherBuild?: string) {
    build();
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-installed-'));
    process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
    const packagePath = path.join(folder, 'ralph-loop.vsix');
    const lenient = { allowMissingRepository: true, rewriteRelativeLinks: false };
    if (otherBuild) fs.copyFileSync(otherBuild, packagePath);
    else await createVSIX({ cwd: REPOSITORY, packagePath, dependencies: false, ...lenient });
    const env = editorEnvironment(this.sandbox);
    const args = ['--extensions-dir', path.join(folder, 'extensions'), '--install-extension', packagePath];
    execFileSync(this.node, [...this.args, ...args], { env, stdio: 'pipe' });
    return folder;
  }

  /** An empty language pack, which is enough for extensions to be in Japanese. */
  inJapanese() {
    const pack = {
      hash: 'empty',
      extensions: [{ extensionIdentifier: { id: 'test.empty-ja' }, version: '0.0.1' }],
      translations: { vscode: this.sandbox.path('ja.json') },
    };
    this.sandbox.write({ 'ja.json': { contents: {} }, 'data/languagepacks.json': { ja: pack } });
    this.args.push('--locale', 'ja');
    return this;
  }

  async start({ env = {}, trust = false } = {}) {
    const off = [
      'telemetry',
      'update-check',
      'getting-started-override',
      'proxy',
      ...(trust ? [] : ['workspace-trust']),
    ];
    const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--ignore-last-opened'];
    flags.push('--extensions-dir', this.extensions);
    this.child = spawn(this.node, [...this.args, ...flags, ...off.map((name) => `--disable-${name}`)], {
      env: { ...editorEnvironment(this.sandbox), ...env },
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    // Its own process group gets no Ctrl-C from the terminal.
    process.on('exit', this.kill);
    let output = '';
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (text) => (output += text));
    this.url = await until(() => {
      if (this.child.exitCode !== null) throw new Error(`code-server ended:\n${output}`);
      return /listening on (http:\S+)/.exec(output)?.[1];
    }, 'code-server to listen');
    return this;
  }

  kill = () => {
    try {
      process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };

  async stop() {
    if (!this.child) return;
    process.off('exit', this.kill);
    const ended = this.child.exitCode === null && once(this.child, 'exit');
    this.kill();
    await ended;
  }
}
