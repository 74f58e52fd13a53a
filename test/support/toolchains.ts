import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { skipThisTest } from './hooks';
import { installOnce, runInstaller } from './install-once';
import { Sandbox } from './sandbox';

/**
 * The programs that tests need beyond Node and git.
 *
 * - `conda`, `npm`: the pinned package, installed into `.cache` on first use. `platform`: another system's build.
 * - `onPath`: this machine's own copy will do where there is no micromamba. Never for an agent CLI, whose
 *   copy on PATH is somebody's own.
 * - `env(program)`: what it needs in a sandbox's environment. `with`: other programs that it calls.
 * - `firstRun`: arguments with which it must succeed before it counts as there. It may fill a cache on the way.
 */
const TOOLCHAINS = {
  dotnet: { conda: 'dotnet-sdk=10.0.401', env: dotnetEnvironment, bin: 'lib/dotnet' },
  go: {
    conda: 'go-nocgo=1.26.3',
    onPath: true,
    firstRun: ['build', 'testing', 'testing/internal/testdeps'],
    env: () => ({
      CGO_ENABLED: '0',
      GOTOOLCHAIN: 'local',
      GOPROXY: 'off',
      GOCACHE: cached('go-build'),
      // Most of the time goes into compiling and vetting the standard library.
      GOFLAGS: `-vet=off -ldflags=-w '-gcflags=all=-N -l -dwarf=false'`,
    }),
  },
  cargo: {
    onPath: true,
    firstRun: ['--version'],
    with: ['rustc', 'rustdoc', 'cc', 'ld', 'as'],
    env: () => ({ CARGO_NET_OFFLINE: 'true', RUSTUP_HOME: rustupHome() }),
  },
  pytest: { conda: 'pytest=9.1.1', firstRun: ['--help'] },
  vitest: { npm: 'vitest@3.2.4' },
  pwsh: {
    conda: 'powershell=7.6.6',
    onPath: true,
    env: () => ({
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
    }),
  },
  git: { conda: 'git=2.56.0' },
  actionlint: { conda: 'actionlint=1.7.12' },
  'code-server': { conda: 'code-server=4.114.0' },
  claude: { npm: '@anthropic-ai/claude-code@2.1.358' },
  codex: { npm: '@openai/codex@0.177.3' },
  gemini: { npm: '@google/gemini-cli@0.72.0' },
  copilot: { npm: '@github/copilot@1.0.102' },
  opencode: { npm: 'opencode-ai@1.19.5' },
  gh: { conda: 'gh=2.102.0', env: () => ({ DO_NOT_TRACK: '1', GH_TELEMETRY: 'false' }) },
  openspec: {
    npm: '@fission-ai/openspec@1.13.2',
    env: () => ({ DO_NOT_TRACK: '1', OPENSPEC_TELEMETRY: '0', OPENSPEC_NO_UPDATE_CHECK: '1' }),
  },
  'task-master': { npm: 'task-master-ai@0.43.1', env: () => ({ TASKMASTER_SKIP_AUTO_UPDATE: '1' }) },
  bwrap: { onPath: true, firstRun: ['--ro-bind', '/', '/', '--unshare-pid', '--proc', '/proc', 'true'] },
  'ssh-keygen': { onPath: true },
  ps: { onPath: true },
  // Only util-linux's takes long options.
  script: { onPath: true, firstRun: ['--version'] },
  wine: { onPath: true },
  'x86_64-w64-mingw32-gcc': { onPath: true },
  'node.exe': { conda: 'nodejs=20.20.0', platform: 'win-64', bin: '.' },
  chromium: { onPath: true, aliases: ['chromium-browser', 'google-chrome'] },
  // For the editor's windows, which cost less in it.
  'chromium-headless-shell': { onPath: true, aliases: ['chromium', 'chromium-browser', 'google-chrome'] },
};

function dotnetEnvironment(program) {
  return {
    DOTNET_ROOT: path.dirname(fs.realpathSync(program)),
    DOTNET_CLI_TELEMETRY_OPTOUT: '1',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
    DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    // A build of a few files is over before the runtime's optimising pays.
    DOTNET_TC_CallCounting: '0',
    DOTNET_TieredPGO: '0',
    DOTNET_EnableWriteXorExecute: '0',
    DOTNET_gcServer: '0',
    DOTNET_gcConcurrent: '0',
  };
}

const cached = (name) => path.join(__dirname, '..', '..', '.cache', name);
const rustupHome = () => process.env.RUSTUP_HOME ?? path.join(os.homedir(), '.rustup');
const keyOf = (spec) => spec.replace(/^@/, '').replace(/[^\w.]+/g, '-');

async function fromConda(name, { conda, platform, bin = 'bin' }) {
  const dir = await installOnce(keyOf([conda, platform].filter(Boolean).join('-')), (folder, scratch) =>
    runInstaller(
      'micromamba',
      [
        'create',
        '-y',
        '-p',
        folder,
        '--override-channels',
        '-c',
        'conda-forge',
        conda,
        ...(platform ? ['--platform', platform, '--no-deps'] : []),
      ],
      {
        MAMBA_ROOT_PREFIX: scratch,
        CONDA_PKGS_DIRS: path.join(scratch, 'pkgs'),
        XDG_CACHE_HOME: scratch,
        // It lists every environment in the home folder, so it gets another one, but keeps the user's mirror.
        HOME: scratch,
        USERPROFILE: scratch,
        CONDARC:
          process.env.CONDARC ??
          ['.mambarc', '.condarc'].map((file) => path.join(os.homedir(), file)).find(fs.existsSync),
      },
    ),
  );
  return { dir, program: path.join(dir, bin, name), installed: true };
}

async function fromNpm(name, { npm }) {
  const dir = await installOnce(keyOf(npm), (folder, scratch) => {
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, 'package.json'), '{}');
    return runInstaller('npm', [
      'install',
      '--prefix',
      folder,
      '--cache',
      scratch,
      '--no-audit',
      '--no-fund',
      npm,
    ]);
  });
  return { dir, program: path.join(dir, 'node_modules', '.bin', name), installed: true };
}

function fromPath(name, { conda, onPath, aliases = [] }) {
  const program =
    onPath && [name, ...aliases].map((each) => which.sync(each, { nothrow: true })).find(Boolean);
  if (!program) throw new Error(conda ? 'micromamba is not on PATH' : 'it is not on PATH');
  return { dir: path.dirname(path.dirname(program)), program };
}

function locate(name) {
  const toolchain = TOOLCHAINS[name];
  if (toolchain.npm) return fromNpm(name, toolchain);
  if (toolchain.conda && which.sync('micromamba', { nothrow: true })) return fromConda(name, toolchain);
  return fromPath(name, toolchain);
}

function addTo(sandbox, name, { program, installed }) {
  const { env, with: others = [] } = TOOLCHAINS[name];
  for (const other of others) sandbox.link(other);
  Object.assign(sandbox.env, env?.(program));
  // A folder of this machine, such as /usr/bin, may also hold an agent CLI.
  return installed ? sandbox.addToPath(path.dirname(program)) : sandbox.link(name, program);
}

async function obtain(name) {
  const found = await locate(name);
  const { firstRun } = TOOLCHAINS[name];
  if (firstRun) {
    const { root, env } = addTo(new Sandbox(), name, found);
    execFileSync(name, firstRun, { cwd: root, env, stdio: 'pipe' });
  }
  return found;
}

const asked = new Map();

/** `{ dir, program }`, or undefined after saying why not. With RALPH_NO_SKIP=1 it throws instead. */
function find(name) {
  if (!TOOLCHAINS[name])
    throw new Error(`No toolchain is named ${name}: ${Object.keys(TOOLCHAINS).join(', ')}`);
  if (!asked.has(name)) asked.set(name, obtain(name));
  return asked.get(name).catch((error) => {
    if (process.env.RALPH_NO_SKIP === '1') throw new Error(`${name} is needed, but ${error.message}`);
    console.error(`\n!!! SKIPPING what needs ${name}: ${error.message}\n`);
    return undefined;
  });
}

/** The prefix that holds a toolchain, installed if need be. For scripts. @public */
export async function provide(name) {
  return (await find(name))?.dir;
}

/** The same for its executable. */
export async function provideProgram(name) {
  return (await find(name))?.program;
}

/** Call it inside a test, which is skipped where the program cannot be had. Gives its path. */
export async function programOrSkip(name) {
  return (await provideProgram(name)) ?? skipThisTest();
}

/** Call it inside `describe`. `dir` (the prefix) and `program` (the executable) are set once the suite starts. */
export function needs(name) {
  const toolchain = { dir: '', program: '', addTo: (sandbox) => addTo(sandbox, name, toolchain) };
  before(`provide ${name}`, async function () {
    this.timeout(0); // The installer has a limit of its own.
    const found = await find(name);
    if (!found) this.skip();
    Object.assign(toolchain, found);
  });
  return toolchain;
}

// `npx tsx test/support/toolchains.ts [NAME...]` installs ahead of time.
if (require.main === module) {
  void (async () => {
    const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TOOLCHAINS);
    for (const name of names) console.log(`${name}: ${(await provide(name)) ?? 'not available'}`);
  })();
}
