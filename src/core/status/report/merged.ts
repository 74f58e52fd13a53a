import { readBranchNotes } from '../../git/branches/notes';
import { descends } from '../../git/head';
import { resolveCommit } from '../../git/history';
import type { Project } from '../../git/project';

/** The branch that `branch` began from, and whether that has all of it. One that was deleted has nothing left to merge. */
export async function readMerge(
  project: Project,
  branch: string,
): Promise<{ base?: string; isMerged: boolean }> {
  const { base } = await readBranchNotes(project, branch);
  const [work, target] = await Promise.all(
    [branch, base].map(async (name) => name && resolveCommit(project, `refs/heads/${name}`)),
  );
  return { base, isMerged: await descends(project, { commit: target }, { commit: work }) };
}
