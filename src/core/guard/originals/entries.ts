import { storeBlob } from '../../git/files';
import type { Project } from '../../git/project';
import type { TreeChange, TreeEntry } from '../../git/tree';
import { absent, isAbsent, pathsOf } from '../../git/tree';
import type { Original } from './find';

// The originals as a tree holds them.

export async function toEntries(
  project: Project,
  originals: Original[],
  changes: TreeChange[],
): Promise<TreeEntry[]> {
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const entries: TreeEntry[] = [];
  for (const { path, content } of originals) {
    const change = byPath.get(path);
    if (!change) continue;
    const { mode } = isAbsent(change.before) ? change.after : change.before;
    entries.push(content ? { path, mode, oid: await storeBlob(project, content) } : absent(change.after));
  }
  return entries;
}

export function editedTestsAmong(originals: Original[], changes: TreeChange[]): string[] {
  if (originals.some(({ kind }) => kind !== 'test')) return [];
  const modified = new Set(pathsOf(changes.filter(({ kind }) => kind === 'modified')));
  return pathsOf(originals).filter((file) => modified.has(file));
}
