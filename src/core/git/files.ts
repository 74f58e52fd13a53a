import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../process/files';
import type { Files } from './change';
import { fromGitPath, type Project, realPath } from './project';
import { git, gitBytes, gitList } from './run';
import { isAbsent, isSubmodule, type TreeEntry } from './tree';

/** Whether something stands at this path itself: behind a linked folder lies another folder's file. */
export function isInTree(file: string): boolean {
  const folder = path.dirname(file);
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory() || realPath(folder) !== folder)
    return false;
  return fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

/** The files of `tree`, which differs from the working tree by `entries`. The rest is read from disk, which is faster. */
export function filesOf(project: Project, tree: string, entries: TreeEntry[]): Files {
  const stored = new Map(entries.map((entry) => [entry.path, entry]));
  const blobs = new Map<string, Promise<Buffer>>();
  let listing: Promise<string[]> | undefined;
  return {
    async read(file) {
      const entry = stored.get(file);
      if (!entry) return readIfPresent(path.resolve(project.root, file));
      if (isAbsent(entry) || isSubmodule(entry)) return undefined;
      if (!blobs.has(file)) blobs.set(file, gitBytes(project.top, ['cat-file', 'blob', entry.oid]));
      return blobs.get(file);
    },
    list() {
      listing ??= gitList(project.top, ['ls-tree', '-r', '-z', '--name-only', tree]).then((files) =>
        files.map((file) => fromGitPath(project, file)),
      );
      return listing;
    },
  };
}

/** Stores `content` as it is, and returns its id. */
export function storeBlob(project: Project, content: Buffer): Promise<string> {
  return git(project.top, ['hash-object', '-w', '--no-filters', '--stdin'], { input: content });
}
