import type { Config, Verifier } from '../config/config';
import type { TreeEntry } from '../git/tree';
import type { Journal } from '../journal/journal';
import type { Story } from '../plan/plan';
import type { Setting } from '../prompt/build';
import type { Facts } from '../verdict/facts';
import type { Aim } from '../verdict/target';
import type { Verdict } from '../verdict/verdict';
import type { Candidate } from '../workspace/candidate';
import type { CommitProposal } from '../workspace/commit-step';
import type { WorkKey } from '../workspace/work';
import type { Workspace } from '../workspace/workspace';
import type { Checker } from './checker';

/** What a driver asks of an iteration. This is all that differs between the loops. */
export interface Task {
  /** Where its unfinished work is remembered. */
  key: WorkKey;
  story?: Story;
  /** The user's own words, in a loop that has no stories. */
  words?: string;
  aim: Aim;
  /** Verifiers besides the project's. */
  verify: Verifier[];
  /** Verifiers that run only when all else is accepted. */
  gate: Verifier[];
  /** Finds out more of its own, before any other stage. `originals` are the checks that the work has changed. */
  examine?: (
    context: Verification,
    work: { story?: Story; candidate: Candidate; originals: TreeEntry[]; facts: Facts },
  ) => Promise<Partial<Facts> | undefined>;
  /** What the agent promises when it is done. */
  promise: string;
  prompt(setting: Setting, iteration: number): string;
  /** How work with this verdict is committed, or that it is not. `ref` holds it. Unset where nothing ever is. */
  commitFor?: (verdict: Verdict, facts: Facts, ref: string) => CommitProposal | undefined;
}

/** What checking work in one working tree takes. */
export interface Verification {
  readonly config: Config;
  readonly journal: Journal;
  readonly workspace: Workspace;
  readonly checker: Checker;
}

export function promptFor(
  { config, workspace, checker }: Verification,
  task: Task,
  iteration: number,
  instead: Partial<Setting> = {},
): string {
  const setting: Setting = {
    verifiers: checker.verifiers,
    progressFile: workspace.own.paths.progress,
    progress: workspace.own.readProgress(),
    protect: config.protect,
    allow: config.allow,
    testEdits: config.testEdits ?? 'explain',
    feedback: workspace.notes.feedback,
    ...instead,
  };
  return task.prompt(setting, iteration);
}
