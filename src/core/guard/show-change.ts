import { diffText } from '../git/history';
import { commitTree } from '../git/kept';
import type { Project } from '../git/project';
import { afterOf, beforeOf, overlay, pathsOf, type TreeChange } from '../git/tree';
import { isGenerated, type ShownChange } from '../prompt/diff';
import { isTestFile } from './originals/tests';

const kindOfFile = (path: string): keyof ShownChange =>
  isGenerated(path) ? 'generated' : isTestFile(path) ? 'tests' : 'source';

/** The patches of `changes` alone. `tree` is any that they fit into. */
export async function showChange(
  project: Project,
  tree: string,
  changes: TreeChange[],
): Promise<ShownChange> {
  const ofKind = (kind: keyof ShownChange): TreeChange[] =>
    changes.filter(({ path }) => kindOfFile(path) === kind);
  const patchOf = async (some: TreeChange[]): Promise<string> => {
    if (some.length === 0) return '';
    const parent = await commitTree(project, await overlay(project, tree, beforeOf(some)), 'Before');
    const after = await overlay(project, tree, afterOf(some));
    return diffText(project, await commitTree(project, after, 'After', [parent]));
  };
  return {
    source: await patchOf(ofKind('source')),
    tests: await patchOf(ofKind('tests')),
    generated: pathsOf(ofKind('generated')),
  };
}
