import type { Project } from '../git/project';
import { isAsRecorded } from '../git/staging';
import type { TreeChange } from '../git/tree';
import type { Turn } from './turn';

/** The id of an empty file, by SHA-1 and by SHA-256. One empty file is no sign that another was moved. */
const EMPTY = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

/** The user's uncommitted files that the agent deleted, or returned to what is committed or staged. A move loses nothing. */
export async function findDiscarded(
  project: Project,
  turn: Turn,
  changes: TreeChange[],
): Promise<TreeChange[]> {
  const userFiles = new Set(turn.userFiles);
  const added = new Set(changes.filter(({ kind }) => kind === 'added').map(({ after }) => after.oid));
  const found: TreeChange[] = [];
  for (const change of changes.filter(({ path }) => userFiles.has(path))) {
    const { kind, path, before, after } = change;
    const staged = turn.staging.entries.find((entry) => entry.path === path)?.oid;
    const isDiscarded =
      kind === 'deleted'
        ? !added.has(before.oid) || EMPTY.test(before.oid)
        : await isAsRecorded(project, after, turn.head.commit, staged);
    if (isDiscarded) found.push(change);
  }
  return found;
}
