import fs from 'node:fs';
import path from 'node:path';
import type { CheckResult } from '../checks/result';
import type { Head } from '../git/head';
import { deleteRef, keep, treeRefs } from '../git/kept';
import { findObject } from '../git/objects';
import type { Project } from '../git/project';
import { diffTrees, pathsOf, type TreeEntry } from '../git/tree';
import type { Passed, RunKind, StoryKey } from '../journal/events';
import type { FirstTests } from '../journal/first-tests';
import { retrieve, store } from '../journal/stored';
import { removePath } from '../process/files';
import type { Feedback } from '../prompt/build';

export type Slot = 'story' | 'fix' | 'prompt';

/** What unfinished work is for. It is taken up again only for the same. */
export interface WorkKey {
  slot: Slot;
  subject: string;
  story?: StoryKey;
}

/** What the iteration has to remember of unfinished work. */
export interface WorkNotes {
  baseline: CheckResult[];
  /** The results at the latest commit of a prompt or fix loop. */
  committedChecks?: CheckResult[];
  attempts: number;
  /** The agent's words on why it changed the checks. They hold in later attempts, for the files changed by then. */
  explanation?: string;
  explainedFiles?: string[];
  feedback?: Feedback;
  passed?: Passed;
  tests?: FirstTests;
}

/** Work that is not finished. It outlasts a run, so that the next one knows which changes are still the agent's. */
export type Work = Readonly<
  WorkKey &
    WorkNotes & {
      /** The tree without the agent's work: where it began, and what the user has changed since. */
      base: string;
      /** Keeps `base`. Each attempt is kept as a child of it. */
      baseCommit: string;
      /** The tree and HEAD when the loop last looked. What differs from them before an agent runs is the user's. */
      seen: string;
      head: Head;
      /** The files with uncommitted changes of the user's. */
      userFiles: string[];
      /** The ignored paths, which stay out of snapshots. */
      shielded: string[];
      /** What the branch held before a part of the work was committed. */
      committed: TreeEntry[];
      /** Files that belong to the work although `base` has them too. */
      adopted?: string[];
      /** Files of the work that the user has taken away, perhaps into the stash. They may come back. */
      away?: TreeEntry[];
      /** What the agent changed where no commit can hold it. */
      uncommittable?: string[];
    }
>;

const fileOf = (project: Project, slot: Slot): string => path.join(project.store, `work-${slot}.json`);

const refOf = (project: Project, slot: Slot): string =>
  `${treeRefs(project)}${path.basename(project.store)}-${slot}`;

/** Stores the work, with a ref for the objects that it names unless the `earlier` version's will do. */
export async function saveWork(project: Project, work: Work, earlier?: Work): Promise<void> {
  const { slot, seen: tree, baseCommit, head } = work;
  if (tree !== earlier?.seen || baseCommit !== earlier.baseCommit || head.commit !== earlier.head.commit) {
    const parents = [baseCommit, head.commit];
    await keep(project, { tree, ref: refOf(project, slot), message: 'Unfinished work', parents });
  }
  store(fileOf(project, slot), work);
}

/** Undefined also if git has cleaned away what it consists of. */
export async function loadWork(project: Project, slot: Slot): Promise<Work | undefined> {
  const work = retrieve(fileOf(project, slot)) as Work | undefined;
  if (!work) return undefined;
  const names = [work.baseCommit, work.seen, work.head.commit].filter((name) => name !== undefined);
  const trees = await Promise.all(names.map((name) => findObject(project, name, 'tree')));
  return trees.includes(undefined) ? undefined : work;
}

export async function dropWork(project: Project, slot: Slot): Promise<void> {
  if (!fs.existsSync(fileOf(project, slot))) return;
  removePath(fileOf(project, slot));
  await deleteRef(project, refOf(project, slot));
}

/** The work with more of it in the branch, which held `entries` before. */
export function withCommitted(work: Work, entries: TreeEntry[]): Work {
  const earlier = new Set(pathsOf(work.committed));
  return { ...work, committed: [...work.committed, ...entries.filter((entry) => !earlier.has(entry.path))] };
}

/** `files` less those that an agent left unfinished, and that a loop of this kind takes up again. */
export async function withoutUnfinished(project: Project, kind: RunKind, files: string[]): Promise<string[]> {
  const work = await loadWork(project, kind === 'stories' ? 'story' : kind);
  const changed = new Set(pathsOf(work ? await diffTrees(project, work.base, work.seen) : []));
  return files.filter((file) => !changed.has(file) || work?.userFiles.includes(file));
}
