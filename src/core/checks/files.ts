import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { childEnvironment } from '../process/environment';
import type { Locate } from './conclude';
import { isOutside } from './paths';

/** Outside a repository nothing says what is ignored. */
const NEVER_SOURCE = /^(?:\.git|node_modules|\.venv|vendor|target|bin|obj)$/;
const MAX_WALKED = 20_000;

/** The files under `root` that are not ignored, tracked or not, those of submodules too. From the root, with `/`. */
export function projectFiles(root: string): string[] {
  const git = spawnSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: root,
    env: childEnvironment(),
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 120_000,
    windowsHide: true,
  });
  if (git.status !== 0) return walk(root);
  return [...new Set(git.stdout.split('\0'))].filter(Boolean).flatMap((entry) => {
    const full = path.join(root, entry);
    const stats = statsOf(full);
    if (stats?.isFile()) return [entry];
    const isRepository = stats?.isDirectory() && fs.existsSync(path.join(full, '.git'));
    return isRepository ? projectFiles(full).map((file) => path.posix.join(entry, file)) : [];
  });
}

function walk(root: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_WALKED) break;
    for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
      if (entry.isFile()) files.push(path.posix.join(folder, entry.name));
      else if (entry.isDirectory() && !NEVER_SOURCE.test(entry.name))
        folders.push(path.posix.join(folder, entry.name));
    }
  }
  return files;
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined; // Not a possible path, or a folder on the way is now a file.
  }
}

/**
 * Tools name files from where they ran (`cd web && tsc`) or by the last part alone (Go, Java).
 * Such a name stands for the one project file that ends with it.
 */
export function locator(root: string, command: string): Locate {
  let byName: Map<string, string[]> | undefined;
  const exists = new Map<string, boolean>();

  return (file, hint = '') => {
    if (isOutside(file)) return undefined;
    if (!exists.has(file)) exists.set(file, statsOf(path.join(root, file))?.isDirectory() === false);
    if (exists.get(file)) return file;
    byName ??= groupByName(projectFiles(root));
    const candidates =
      byName.get(path.posix.basename(file))?.filter((each) => each.endsWith(`/${file}`)) ?? [];
    const hinted = candidates.filter((each) =>
      `${command} ${hint}`.includes(each.slice(0, -file.length - 1)),
    );
    return [candidates, hinted].find((list) => list.length === 1)?.[0];
  };
}

function groupByName(files: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const name = path.posix.basename(file);
    if (!groups.get(name)?.push(file)) groups.set(name, [file]);
  }
  return groups;
}
