import fs from 'node:fs';
import path from 'node:path';
import type { Head } from '../git/head';
import type { Project } from '../git/project';
import type { TreeEntry } from '../git/tree';
import type { OwnFiles, Turn } from '../guard/turn';
import type { Standing, StoryKey } from '../journal/events';
import { retrieve, store } from '../journal/stored';
import type { Site } from './site';
import type { Slot } from './work';

/** A story's marker and progress line, written for a commit. */
export interface Mark {
  story: StoryKey;
  standing: Standing;
  line: string;
}

/**
 * The steps that leave the tree in a state that must not last. Each is written down before it begins and struck
 * out when it is over, so that the next run can finish or undo it after a crash.
 */
export interface Steps {
  /** Other files stand in for the real ones, which are `entries`. */
  swap: { entries: TreeEntry[] };
  /** An agent is at work. */
  turn: { turn: Turn; story?: string; slot: Slot };
  /** `marker` is in the commit's message. `undo` puts the files back if there is no commit. */
  commit: { head: Head; marker: string; mark?: Mark; undo: TreeEntry[] };
  /** Work is leaving the tree. It is safe in the standing's ref already. */
  park: { story: StoryKey; standing: Standing; entries: TreeEntry[]; committed: TreeEntry[] };
}

export type Pending<K extends keyof Steps> = Steps[K] & { root: string; own: OwnFiles; shielded: string[] };

const fileOf = ({ treeStore }: Project, kind: keyof Steps): string =>
  path.join(treeStore, `step-${kind}.json`);

export function beginStep<K extends keyof Steps>(
  { project, own, snapshots }: Site,
  kind: K,
  step: Steps[K],
): void {
  store(fileOf(project, kind), { ...step, root: project.root, own, shielded: snapshots.shield([]) });
}

export function endStep(project: Project, kind: keyof Steps): void {
  fs.rmSync(fileOf(project, kind), { force: true, maxRetries: 5 });
}

export function pendingStep<K extends keyof Steps>(project: Project, kind: K): Pending<K> | undefined {
  return retrieve(fileOf(project, kind)) as Pending<K> | undefined;
}
