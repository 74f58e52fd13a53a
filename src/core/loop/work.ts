import fs from 'node:fs';
import path from 'node:path';
import type { CheckResult } from '../checks/result';
import type { Head } from '../git/head';
import type { Project } from '../git/project';
import type { TreeEntry } from '../git/tree';
import type { StoryKey } from '../journal/events';
import { retrieve, store } from '../journal/stored';
import type { Feedback } from '../prompt/build';

export type Slot = 'story' | 'fix' | 'prompt';

/** Work that is not finished. It outlasts a run, so that the next one knows which changes are still the agent's. */
export interface Work {
  slot: Slot;
  subject: string;
  story?: StoryKey;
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
  /** What the branch held before the agent's own commits. */
  committed: TreeEntry[];
  baseline: CheckResult[];
  /** The results at the latest commit of a prompt or fix loop. */
  committedChecks?: CheckResult[];
  attempts: number;
  /** The agent's words on why it changed the checks. They hold for as long as the change does. */
  explanation?: string;
  feedback?: Feedback;
}

const fileOf = (project: Project, slot: Slot): string => path.join(project.store, `work-${slot}.json`);

export const saveWork = (project: Project, work: Work): void => store(fileOf(project, work.slot), work);

export const loadWork = (project: Project, slot: Slot): Work | undefined =>
  retrieve(fileOf(project, slot)) as Work | undefined;

export function dropWork(project: Project, slot: Slot): void {
  fs.rmSync(fileOf(project, slot), { force: true, maxRetries: 5 });
}
