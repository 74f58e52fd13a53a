import fs from 'node:fs';
import path from 'node:path';
import { entriesOf } from '../checks/files';
import { listIgnored } from '../git/branches/worktree';
import { isInTree } from '../git/files';
import { keyOf, type Project } from '../git/project';
import { gitAnswer } from '../git/run';

// Work that no commit of this repository can hold.

const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|html|py|cs|csproj|fs|vb|razor|cshtml|xaml|go|rs|java|kts?|scala|rb|php|swift|dart|exs?|lua|c|cc|cpp|h|hpp|sql|proto|graphql|sh|ps1)$/i;
/** Wherever they lie, these hold what tools fetch or remember. */
const TOOL_FOLDER = /^(\..+|node_modules|bower_components|site-packages|__pycache__|venv|.+\.egg-info)$/;
/** These hold a build's output only beside its manifest. `src/build/` is source that a broad rule hides. */
const OUTPUT_FOLDER =
  /^(dist|build|out|target|bin|obj|vendor|coverage|htmlcov|playwright-report|TestResults)$/;
const MANIFEST =
  /^(\.git|package\.json|composer\.json|Cargo\.toml|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle.*|CMakeLists\.txt|.+\.\w\wproj)$/;
const ENTRIES_READ = 5000;

/** When a file was last written, moved or copied. */
export const touchedAt = (file: string): number => (isInTree(file) ? fs.lstatSync(file).ctimeMs : 0);

/** The source among the `ignored` paths that was written after `since`. A folder's path ends in `/`. */
export function findIgnoredSource(root: string, ignored: string[], since: number): string[] {
  const isTools = (name: string): boolean => name !== '..' && TOOL_FOLDER.test(name);
  const queue = ignored.filter((one) => !one.split('/').slice(0, -1).some(isTools));
  const found: string[] = [];
  for (const entry of queue) {
    const file = path.resolve(root, entry);
    if (!entry.endsWith('/')) {
      if (SOURCE.test(entry) && touchedAt(file) >= since) found.push(entry);
    } else if (queue.length < ENTRIES_READ && !isToolsFolder(file)) {
      for (const child of entriesOf(file))
        queue.push(`${entry}${child.name}${child.isDirectory() ? '/' : ''}`);
    }
  }
  return found;
}

function isToolsFolder(folder: string): boolean {
  const name = path.basename(folder);
  if (TOOL_FOLDER.test(name) || fs.existsSync(path.join(folder, 'pyvenv.cfg'))) return true;
  return OUTPUT_FOLDER.test(name) && entriesOf(path.dirname(folder)).some((one) => MANIFEST.test(one.name));
}

/** For each submodule or nested repository that has work which only this machine has, a digest of that work. */
export async function readNestedWork(root: string, folders: string[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const folder of folders) {
    const top = path.resolve(root, folder);
    if (!fs.existsSync(path.join(top, '.git'))) continue;
    const [status = '', unpushed = ''] = await Promise.all([
      gitAnswer(top, ['--no-optional-locks', 'status', '--porcelain=2', '-z', '-uall', '--no-renames']),
      gitAnswer(top, ['rev-list', '-1', 'HEAD', '--not', '--remotes']),
    ]);
    // A file that was changed already may have changed again.
    const times = status
      .split('\0')
      .map((line) => line && touchedAt(path.join(top, line.replace(/^(\? |1 (\S+ ){7})/, ''))));
    if (status || unpushed) digests[folder] = keyOf([status, unpushed, ...times].join());
  }
  return digests;
}

export async function ignoredSourceIn(project: Project): Promise<string[]> {
  const ignored = await listIgnored(project, '--directory');
  return [...new Set(findIgnoredSource(project.root, ignored, 1))];
}
