import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { builtCli, REPOSITORY } from '../support/cli';
import { installOnce, runInstaller } from '../support/install-once';
import { Sandbox } from '../support/sandbox';
import { provide } from '../support/toolchains';

export const WINE_TOOLCHAINS = ['wine', 'x86_64-w64-mingw32-gcc', 'node.exe'];

const STAND_IN = path.join(__dirname, 'powershell.c');

const asWindows = (file) => `Z:${file.replaceAll('/', '\\')}`;

const wineEnvironment = (prefix, home) => ({
  PATH: process.env.PATH,
  HOME: home,
  LANG: 'C.UTF-8',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Without these it would offer to download .NET and a browser.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
});

/** A Windows 10, made once. */
function providePrefix() {
  const version = createHash('sha1').update(fs.readFileSync(STAND_IN)).digest('hex').slice(0, 8);
  return installOnce(`wine-prefix-${version}`, async (prefix, scratch) => {
    const wine = (...args) =>
      runInstaller('wine', args, { ...wineEnvironment(prefix, scratch), DISPLAY: '' });
    await wine('winecfg', '-v', 'win10');
    const program = path.join(prefix, 'drive_c/windows/system32/WindowsPowerShell/v1.0/powershell.exe');
    await runInstaller('x86_64-w64-mingw32-gcc', ['-o', program, STAND_IN]);
  });
}

/** Wine's cmd.exe prints the `::` comment that npm.cmd begins with, and Windows' does not. */
function silenceNpm(folder) {
  const file = path.join(folder, 'npm.cmd');
  const text = fs.readFileSync(file, 'utf8');
  if (text.startsWith('::')) fs.writeFileSync(file, text.replace(/^.*\r?\n/, ''));
}

function compile() {
  const sources = ['src', 'test']
    .flatMap((folder) =>
      fs.readdirSync(path.join(REPOSITORY, folder), { recursive: true }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => file.endsWith('.ts') && !/fixtures\/(?!host\.ts)/.test(file));
  const options = { format: 'cjs', target: 'node20', outbase: '.', outdir: '.cache/windows' };
  return build({ ...options, absWorkingDir: REPOSITORY, entryPoints: sources, logLevel: 'error' });
}

/**
 * Runs Mocha on the Windows build of Node, with `folders` on its PATH, and gives `{ passed, output }`.
 * Its output goes to a file, because Node under Wine cannot write to a pipe of Linux.
 */
export async function mochaUnderWine(args, folders = []) {
  builtCli();
  const [prefix, node] = await Promise.all([providePrefix(), provide('node.exe'), compile()]);
  silenceNpm(node);
  const { home, dir } = new Sandbox();
  const log = path.join(dir, 'output');
  const output = fs.openSync(log, 'w');
  const mocha = [
    ...[
      'node_modules/mocha/bin/mocha.js',
      '--no-config',
      '--no-color',
      '--timeout',
      '600000',
      '--slow',
      '5000',
    ],
    ...['--require', './test/windows/load-compiled.cjs', '--require', './test/support/hooks.ts'],
  ];
  const child = spawn('wine', [path.join(node, 'node.exe'), ...mocha, ...args], {
    cwd: REPOSITORY,
    env: {
      ...wineEnvironment(prefix, home),
      WINEPATH: [node, ...folders].map(asWindows).join(';'),
      RALPH_TEST_BUILT: '1',
    },
    stdio: ['ignore', output, output],
  });
  const [exitCode] = await once(child, 'exit');
  fs.closeSync(output);
  return { passed: exitCode === 0, output: fs.readFileSync(log, 'utf8') };
}
