import fs from 'node:fs';
import path from 'node:path';
import type { Head } from '../git/head';
import type { Project } from '../git/project';
import type { TreeEntry } from '../git/tree';
import type { Turn } from '../guard/turn';
import type { Standing, StoryKey } from '../journal/events';
import { retrieve, store } from '../journal/stored';
import type { OwnPaths } from '../plan/own-paths';
import { removePath } from '../process/files';
import type { Checkout } from './checkout';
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
  /** An agent is at work. `users` is what the user turned out to have changed after a crash. */
  turn: { turn: Turn; story?: string; slot: Slot; users?: { before: TreeEntry[]; movedHead: boolean } };
  /** `marker` is in the commit's message. `undo` puts the files back if there is no commit. */
  commit: { head: Head; marker: string; mark?: Mark; verified?: string; undo: TreeEntry[] };
  /** Work is leaving the tree. It is safe in the standing's ref already. `index` is for the `committed` paths. */
  park: {
    story: StoryKey;
    standing: Standing;
    entries: TreeEntry[];
    committed: TreeEntry[];
    index: TreeEntry[];
  };
}

export type Pending<K extends keyof Steps> = Steps[K] & { root: string; own: OwnPaths; shielded: string[] };

const fileOf = ({ treeStore }: Project, kind: keyof Steps): string =>
  path.join(treeStore, `step-${kind}.json`);

const HEARTBEAT_MS = 1000;
const heartbeats = new Map<string, NodeJS.Timeout>();

/** Leaves the step for a later run to mend. */
export function leaveStep(project: Project, kind: keyof Steps): void {
  clearInterval(heartbeats.get(fileOf(project, kind)));
  heartbeats.delete(fileOf(project, kind));
}

/** The time after which nobody was watching over the step any more. */
export const unattendedSince = (project: Project, kind: keyof Steps): number =>
  fs.statSync(fileOf(project, kind)).mtimeMs + 3 * HEARTBEAT_MS;

export function beginStep<K extends keyof Steps>(
  { project, own, snapshots }: Checkout,
  kind: K,
  step: Steps[K],
): Pending<K> {
  const file = fileOf(project, kind);
  const pending = { ...step, root: project.root, own: own.paths, shielded: snapshots.shield([]) };
  store(file, pending);
  // The file is kept fresh while the step lasts, so that after a crash its time says when that was.
  const beat = (): void => fs.utimes(file, new Date(), new Date(), () => undefined);
  leaveStep(project, kind);
  heartbeats.set(file, setInterval(beat, HEARTBEAT_MS).unref());
  return pending;
}

export function endStep(project: Project, kind: keyof Steps): void {
  leaveStep(project, kind);
  removePath(fileOf(project, kind));
}

export function pendingStep<K extends keyof Steps>(project: Project, kind: K): Pending<K> | undefined {
  return retrieve(fileOf(project, kind)) as Pending<K> | undefined;
}
