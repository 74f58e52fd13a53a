import fs from 'node:fs';
import path from 'node:path';
import { orNothing } from '../error';
import { gitSync } from '../git/program';
import { groupBy } from '../text/group';
import type { Locate } from './output/conclude';
import { isOutside } from './output/paths';

/** Outside a repository nothing says what is ignored. */
const BUILT = /(?:^|\/)(?:target|bin|obj)\//;
const NOT_OWN = /^(?:\.git|\.ralph|node_modules|\.?venv|site-packages|vendor)$/;
const MAX_FOLDERS = 10_000;
/** Two changes within this time may leave a folder with the same time. */
const COARSEST_CLOCK_MS = 2000;

/** The files under `root` that are not ignored, tracked or not, those of submodules too. From the root, with `/`. */
export function projectFiles(root: string): string[] {
  const listing = gitSync(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  if (listing === undefined) return findFiles(root, /./).filter((file) => !BUILT.test(file));
  return [...new Set(listing.split('\0'))].filter(Boolean).flatMap((entry) => {
    const full = path.join(root, entry);
    const stats = statsOf(full);
    if (stats?.isFile()) return [entry];
    const isRepository = stats?.isDirectory() && fs.existsSync(path.join(full, '.git'));
    return isRepository ? projectFiles(full).map((file) => path.posix.join(entry, file)) : [];
  });
}

/** A folder's subfolders, and its files that match a pattern, as of its last change. */
interface Listing {
  changedAt?: number;
  isRepository: boolean;
  files: string[];
  folders: string[];
}

/** The last walk of each project. Every run of a verifier looks through it all, and only a few folders have changed. */
const walks = new Map<string, { root: string; listings: Map<string, Listing> }>();

/** The files whose name matches, ignored or not, from `root`. Dependencies and other repositories are left out. */
export function findFiles(root: string, pattern: RegExp): string[] {
  // Worktrees come and go.
  for (const [key, walk] of walks) if (!statsOf(walk.root)) walks.delete(key);
  const [last, listings] = [walks.get(root + pattern.source), new Map<string, Listing>()];
  walks.set(root + pattern.source, { root, listings });

  const found: string[] = [];
  const queue = [''];
  for (const folder of queue) {
    const listing = listingOf(`${root}/${folder}`, pattern, last?.listings.get(folder));
    listings.set(folder, listing);
    if (folder && listing.isRepository) continue;
    for (const name of listing.files) found.push(folder + name);
    for (const name of listing.folders) if (queue.length < MAX_FOLDERS) queue.push(`${folder}${name}/`);
  }
  return found;
}

function listingOf(folder: string, pattern: RegExp, known?: Listing): Listing {
  const changedAt = statsOf(folder)?.ctimeMs ?? Infinity;
  if (known?.changedAt === changedAt) return known;
  const entries = entriesOf(folder);
  // On Windows, some drives do not date a folder by its last change.
  const isSettled = process.platform !== 'win32' && changedAt < Date.now() - COARSEST_CLOCK_MS;
  return {
    changedAt: isSettled ? changedAt : undefined,
    isRepository: entries.some(({ name }) => name === '.git'),
    files: entries.filter((one) => one.isFile() && pattern.test(one.name)).map(({ name }) => name),
    folders: entries.filter((one) => one.isDirectory() && !NOT_OWN.test(one.name)).map(({ name }) => name),
  };
}

/** None where the folder is not ours to read, or is gone by now. */
export const entriesOf = (folder: string): fs.Dirent[] =>
  orNothing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];

/** Undefined too where the path is not a possible one, or a folder on the way is now a file. */
export const statsOf = (file: string): fs.Stats | undefined =>
  orNothing(() => fs.lstatSync(file, { throwIfNoEntry: false }));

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
    byName ??= groupBy(projectFiles(root), (each) => path.posix.basename(each));
    const candidates =
      byName.get(path.posix.basename(file))?.filter((each) => each.endsWith(`/${file}`)) ?? [];
    const hinted = candidates.filter((each) =>
      `${command} ${hint}`.includes(each.slice(0, -file.length - 1)),
    );
    return [candidates, hinted].find((list) => list.length === 1)?.[0];
  };
}
