import path from 'node:path';
import { filesOf } from '../git/files';
import type { Project } from '../git/project';
import { diffTrees, type TreeChange, type TreeEntry } from '../git/tree';
import type { Turn } from '../guard/turn';
import { digestOf, settledSaves } from './saves';

/**
 * The changes of a turn, up to `tree`, that the user saved in the editor. A file that the agent had changed before
 * stays part of its work, unless it `isOffLimits`: the save would be put back with it.
 */
export async function findUsersSaves(
  project: Project,
  turn: Turn,
  tree: string,
  isOffLimits: (change: TreeChange) => boolean,
): Promise<TreeChange[]> {
  const saves = new Map((await settledSaves(project, turn.since)).map((one) => [one.file, one]));
  const digest = async (entry: TreeEntry): Promise<string> =>
    digestOf(await filesOf(project, tree, [entry]).read(entry.path));
  const found: TreeChange[] = [];
  for (const change of saves.size > 0 ? await diffTrees(project, turn.tree, tree) : []) {
    const own = saves.get(path.resolve(project.root, change.path));
    if (!own?.saved.includes(await digest(change.after))) continue;
    const isUntouched = [own.before, ...own.saved].includes(await digest(change.before));
    if (isUntouched || isOffLimits(change)) found.push(change);
  }
  return found;
}
