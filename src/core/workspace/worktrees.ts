import path from 'node:path';
import { t } from '@vscode/l10n';
import { writeBranchNotes } from '../git/branches/notes';
import {
  addWorktree,
  forgetWorktrees,
  ignoredMatching,
  mirror,
  removeWorktree,
  worktreesFolder,
} from '../git/branches/worktree';
import { descends, readHead, setHead } from '../git/head';
import { keyOf, type Project, projectIn } from '../git/project';
import { git } from '../git/run';
import { restoreStaging } from '../git/staging';
import { afterOf, diffTrees, pathsOf } from '../git/tree';
import { ignoredSourceIn } from '../guard/uncommittable';
import type { StoryKey } from '../journal/events';
import { keptFolder } from '../journal/locate';
import { filesBeside } from '../plan/formats/recognise';
import { listFolder, readIfPresent, removePath } from '../process/files';
import { mergeProgress } from '../prompt/progress';
import { listed } from '../text/list';
import { Checkout } from './checkout';
import { shelveWork } from './park-story';
import { recoverSteps } from './recover';
import { dropWork, loadWork } from './work';

// The worktrees that the loop makes: one for a `--worktree` run, and one for each parallel job.

const jobPrefix = (project: Project): string =>
  path.join(worktreesFolder(project), `job-${keyOf(project.store).slice(0, 6)}-`);

/** A new worktree on `branch`, with `files` and the ignored ones that match `copy` as they are in the user's folder. */
export async function createWorktree(
  project: Project,
  { name, branch, files, copy }: { name: string; branch?: string; files: string[]; copy: string[] },
): Promise<Project> {
  const copied = Date.now();
  const worktree = await addWorktree(project, path.resolve(worktreesFolder(project), name), branch);
  removePath(worktree.treeStore);
  if (branch !== undefined)
    await writeBranchNotes(project, branch, {
      base: (await readHead(project)).branch,
      copied: String(copied),
    });
  mirror(project, worktree, [...files, ...(await ignoredMatching(project, copy))]);
  return worktree;
}

/** One at a time: git cannot add two worktrees at once. */
export async function createJob(main: Checkout, number: number, copy: string[]): Promise<Checkout> {
  const project = await createWorktree(main.project, {
    name: `${jobPrefix(main.project)}${number}`,
    files: [],
    copy: [...copy, ...filesBeside(main.project.root, main.own.planFile)],
  });
  return Checkout.open(project, main.own.paths, main.holder);
}

/** Makes a job's files and HEAD those of the main tree, which must be at rest. Its own work has to be kept by now. */
export async function syncJob(job: Checkout, main: Checkout): Promise<string[]> {
  const [{ tree, head }, found] = await Promise.all([main.look(), job.snapshots.take()]);
  await dropWork(job.project, 'story');
  const changes = await diffTrees(job.project, found, tree);
  await job.snapshots.write(afterOf(changes));
  await setHead(job.project, { commit: head.commit });
  await restoreStaging(job.project, { ...(await main.committer.staging(head)), entries: [] });
  return pathsOf(changes);
}

/** The progress file and the stories as the main tree last gave them to a job. */
export interface Given {
  progress: string;
  stories: Set<string>;
}

export const givenTo = ({ own }: Checkout): Given => ({
  progress: own.readProgress(),
  stories: new Set(own.readPlan().stories.map(({ id }) => id)),
});

/** Hands the agent's notes and new stories to the main tree, and takes the latest guardrails and plan from it. */
export function exchangeNotes(job: Checkout, main: Checkout, given: Given): void {
  main.own.editProgress((text) => mergeProgress(text, given.progress, job.own.readProgress()));
  const taken = new Set(main.own.readPlan().stories.map(({ id }) => id));
  const added = job.own.readPlan().stories.filter(({ id }) => !given.stories.has(id) && !taken.has(id));
  if (added.length > 0) main.own.addStories(added);
  mirror(main.project, job.project, main.own.all);
}

/** Moves the work in every job's worktree to a ref, and only then removes the worktree. After a crash too. */
export async function retireJobs({ project: main, own, holder }: Checkout): Promise<void> {
  for (const folder of listFolder(worktreesFolder(main)).filter((one) => one.startsWith(jobPrefix(main)))) {
    const project = projectIn(main, folder);
    if (!project) {
      // Git was killed while it made or removed this one.
      removePath(folder);
      continue;
    }
    await recoverSteps(project, () => holder);
    const work = await loadWork(project, 'story');
    const hasLanded = (story: StoryKey): boolean =>
      holder.journal.ledger.standing(story)?.state === 'done' &&
      own.readPlan().stories.some(({ id, done }) => done && id === story.id);
    if (work?.story && !hasLanded(work.story)) {
      const job = await Checkout.open(project, own.paths, { ...holder, afterRewrite: undefined });
      job.snapshots.shield(work.shielded);
      // Commits on its detached HEAD go with the worktree.
      await shelveWork(job, { ...work, committed: [] });
    }
    await removeKeepingSource(main, project, (text) => holder.journal.warn(text));
  }
  forgetWorktrees(main, jobPrefix(main));
}

async function removeKeepingSource(
  main: Project,
  worktree: Project,
  warn: (text: string) => void,
): Promise<void> {
  const isCopy = (file: string): boolean =>
    readIfPresent(path.resolve(main.root, file))?.equals(
      readIfPresent(path.resolve(worktree.root, file)) ?? Buffer.alloc(0),
    ) === true;
  const files = (await ignoredSourceIn(worktree)).filter((file) => !isCopy(file));
  if (files.length > 0) {
    const kept = keptFolder(main, 'job');
    mirror(worktree, { ...worktree, root: path.join(kept, worktree.prefix) }, files);
    warn(t`Git ignores these files of a job, so they are kept in ${kept}: ${listed(files)}`);
  }
  await removeWorktree(main, worktree);
}

/** Removes a worktree that holds nothing of its own: all of it is committed, and its commits are in the user's branch. */
export async function removeIfSpent(project: Project, worktree: Project): Promise<void> {
  if (!(await descends(project, await readHead(project), await readHead(worktree)))) return;
  const changes = await git(worktree.top, ['status', '--porcelain', '--ignore-submodules=none']);
  if (changes === '' && (await ignoredSourceIn(worktree)).length === 0)
    await removeWorktree(project, worktree);
}
