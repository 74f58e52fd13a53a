import fs from 'node:fs';
import path from 'node:path';
import { projectFiles } from '../files';
import { isSample, readManifest, readText } from './project';

/** How a fresh checkout gets its dependencies. .NET, Go, Rust and Java fetch theirs as they build. */
export interface Install {
  command: string;
  /** Installs the package manager on a GitHub runner, which lacks it. */
  tool?: string;
  /** It would change the machine, so it suits only one that is thrown away. */
  isGlobal?: boolean;
}

const COREPACK = 'npm install -g corepack && corepack enable';
const BUN = { command: 'bun install --frozen-lockfile', tool: 'npm install -g bun' };

/** For each manifest, the install that goes with the first of these files that is there. */
const INSTALLS: Record<string, Record<string, Install>> = {
  'package.json': {
    'pnpm-lock.yaml': { command: 'pnpm install --frozen-lockfile', tool: COREPACK },
    '.yarnrc.yml': { command: 'yarn install --immutable', tool: COREPACK },
    'yarn.lock': { command: 'yarn install --frozen-lockfile', tool: COREPACK },
    'bun.lock': BUN,
    'bun.lockb': BUN,
    'package-lock.json': { command: 'npm ci' },
    'npm-shrinkwrap.json': { command: 'npm ci' },
    'package.json': { command: 'npm install --no-package-lock' },
  },
  'pyproject.toml': {
    'uv.lock': { command: 'uv sync --locked', tool: 'pipx install uv' },
    'poetry.lock': { command: 'poetry install', tool: 'pipx install poetry' },
  },
  Pipfile: { 'Pipfile.lock': { command: 'pipenv sync --dev', tool: 'pipx install pipenv' } },
  'requirements.txt': { 'requirements.txt': { command: 'pip install -r requirements.txt', isGlobal: true } },
  'requirements-dev.txt': {
    'requirements-dev.txt': { command: 'pip install -r requirements-dev.txt', isGlobal: true },
  },
  'composer.json': { 'composer.json': { command: 'composer install --no-interaction' } },
  Gemfile: { 'Gemfile.lock': { command: 'bundle install', tool: 'sudo gem install bundler' } },
};

/** What the root needs, and each folder in it that is a project of its own. */
export function findInstalls(root: string): Install[] {
  // A folder's name goes into a shell command only if it cannot be syntax there.
  const inner = projectFiles(root).filter(
    (file) => /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*\/[^/]+$/u.test(file) && !isSample(file),
  );
  return Object.entries(INSTALLS).flatMap(([manifest, byFile]) => {
    const unlocked = (folder: string): Install | undefined =>
      needsAnything(folder, manifest) ? byFile[manifest] : undefined;
    const own = has(root, manifest) ? (locked(manifest, upToTop(root)) ?? unlocked(root)) : undefined;
    const others = inner
      .filter((file) => file.endsWith(`/${manifest}`))
      .flatMap((file) => {
        const name = path.posix.dirname(file);
        const folder = path.join(root, name);
        // One with no lock file of its own is a workspace of the root's.
        const install = locked(manifest, [folder]) ?? (own ? undefined : unlocked(folder));
        return install ? { ...install, command: `cd ${name} && ${install.command} && cd ..` } : [];
      });
    return own ? [own, ...others] : others;
  });
}

/** The install for the first lock file in `folders`. A package of a monorepo has its lock file above it. */
function locked(manifest: string, folders: string[]): Install | undefined {
  const locks = Object.entries(INSTALLS[manifest] ?? {}).filter(([file]) => file !== manifest);
  return folders.flatMap((folder) => locks.filter(([file]) => has(folder, file)))[0]?.[1];
}

export function packageManager(folder: string): string {
  const signs = upToTop(folder).flatMap((each) => [
    readManifest(each).packageManager,
    locked('package.json', [each])?.command,
  ]);
  return /^(?:pnpm|yarn|bun)\b/.exec(signs.find((sign) => typeof sign === 'string') ?? '')?.[0] ?? 'npm';
}

/** A value for `setup`, if the project needs one. */
export function proposeSetupCommand(root: string): string | undefined {
  const installs = findInstalls(root).filter(({ isGlobal }) => !isGlobal);
  return installs.map(({ command }) => command).join(' && ') || undefined;
}

/** The file, from the top of the repository, that tells `setup-node` the project's Node, if the runner runs on that. */
export function nodeVersionFile(root: string, top: string): string | undefined {
  for (const folder of upToTop(root)) {
    const { volta, engines } = readManifest(folder);
    const stated = {
      '.nvmrc': readText(folder, '.nvmrc'),
      '.node-version': readText(folder, '.node-version'),
      '.tool-versions': /^node(?:js)? +(.+)/m.exec(readText(folder, '.tool-versions'))?.[1],
      'package.json': volta?.node ?? engines?.node,
    };
    const [file, version] =
      Object.entries(stated).find(([, text]) => typeof text === 'string' && text.trim()) ?? [];
    if (file === undefined) continue;
    const isTooOld = /^[\s^~=v]*1?\d(\.[\d.x]+)?\s*$/.test(String(version));
    return isTooOld ? undefined : path.relative(top, path.join(folder, file)).replaceAll(path.sep, '/');
  }
  return undefined;
}

const has = (folder: string, file: string): boolean => fs.existsSync(path.join(folder, file));

const needsAnything = (folder: string, manifest: string): boolean =>
  manifest !== 'package.json' ||
  /"(devD|d)ependencies"\s*:\s*\{\s*"|"workspaces"/.test(readText(folder, manifest));

/** `folder`, and those above it in its repository. */
function upToTop(folder: string): string[] {
  const parent = path.dirname(folder);
  return has(folder, '.git') || parent === folder ? [folder] : [folder, ...upToTop(parent)];
}

const DEPENDENCY_FILES = new Set(
  Object.entries(INSTALLS).flatMap(([manifest, byFile]) => [manifest, ...Object.keys(byFile)]),
);
const OTHER_DEPENDENCY_FILES =
  /\.lock$|\.\w\wproj$|^(requirements.*\.txt|setup\.(py|cfg)|environment\.ya?ml|go\.(mod|sum)|Cargo\.toml|pom\.xml|packages\.lock\.json|Directory\.Packages\.props)$/;

/** Whether the file is a manifest or a lock file. */
export function decidesDependencies(file: string): boolean {
  const name = path.posix.basename(file);
  return !isSample(file) && (DEPENDENCY_FILES.has(name) || OTHER_DEPENDENCY_FILES.test(name));
}
