import type { Project } from '../project';
import { git } from '../run';
import { signsCommits } from './sign';
import { beforeOf, diffTrees, overlay } from '../tree';

interface Made {
  /** HEAD, which the loop has just made. */
  commit: string;
  parent?: string;
  /** The tree that it was meant to hold. */
  staged: string;
  spare: string[];
}

/** Makes the commit again without the spared files that a hook staged, if there are any, and returns HEAD. */
export async function withoutAdditions(
  project: Project,
  { commit, parent, staged, spare }: Made,
  identity: NodeJS.ProcessEnv,
): Promise<string> {
  const { top } = project;
  const spared = new Set(spare);
  const added = (await diffTrees(project, staged, commit)).filter(({ path }) => spared.has(path));
  if (added.length === 0) return commit;
  const [tree, message, signs] = await Promise.all([
    overlay(project, commit, beforeOf(added)),
    git(top, ['log', '-1', '--no-show-signature', '--format=%B', commit]),
    signsCommits(project),
  ]);
  const options = [...(parent === undefined ? [] : ['-p', parent]), ...(signs ? ['-S'] : [])];
  const again = await git(top, ['commit-tree', ...options, tree], { input: message, env: identity });
  await git(top, ['update-ref', '-m', "ralph-loop: leave out the user's files", 'HEAD', again, commit]);
  return again;
}
