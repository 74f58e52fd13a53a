import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../process/files';
import type { Files } from './change';
import { fromGitPath, type Project } from './project';
import { git, gitBytes, gitList } from './run';
import { isAbsent, isSubmodule, type TreeEntry } from './tree';

/** Whether something stands at this path itself: behind a linked folder lies another folder's file. */
export function isInTree(file: string): boolean {
  return isUnlinkedFolder(path.dirname(file)) && fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

/** Its real path cannot tell: that may spell a name in another case, or on macOS decomposed. */
function isUnlinkedFolder(folder: string): boolean {
  const parent = path.dirname(folder);
  if (parent === folder) return true;
  return isUnlinkedFolder(parent) && fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true;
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
