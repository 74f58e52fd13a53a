import type { AgentAction, AgentOutcome, Usage } from '../agents/reply';
import type { CheckResult, TestCounts } from '../checks/result';
import type { Config, Verifier } from '../config/config';
import type { AgentName } from '../config/values';
import type { Failure } from '../error';
import type { Finding } from '../verdict/findings';
import type { Reason } from '../verdict/reasons';
import type { Evidence, Verdict } from '../verdict/verdict';
import type { FirstTests } from './first-tests';

export type RunKind = 'stories' | 'prompt' | 'fix';
export type Outcome = 'complete' | 'cap' | 'budget' | 'stuck' | 'cancelled' | 'error';

/** Why the checks are run. */
export type Purpose =
  'baseline' | 'tests' | 'attempt' | 'confirm' | 'originals' | 'proof' | 'mutant' | 'gate' | 'base';

/** What a run was started with. */
export interface RunFacts {
  id: string;
  kind: RunKind;
  /** The absolute folder where agent and verifiers work. */
  root: string;
  /** The plan's path from the root. */
  plan?: string;
  /** The start of a prompt loop's prompt. */
  goal?: string;
  promise?: string;
  agent: string;
  model?: string;
  permissions: 'full' | 'restricted';
  verifiers: string[];
  maxIterations: number;
  maxHours?: number;
  maxCost?: number;
  maxTokens?: number;
  /** Unset in the record of a run from before there was one. */
  sandbox?: Config['sandbox'];
  jobs: number;
  /** Unset on a detached HEAD. */
  branch?: string;
  /** Whether `root` is in a worktree that was made for this run. */
  worktree: boolean;
  /** The root from which it was sent into that worktree. */
  origin?: string;
  /** The branch that `finish` found red, for the fix loop that it offered. */
  fixes?: string;
  /** Set when a chat drives the loop, and there is no runner process between its steps. */
  chat?: string;
  /** How many stories were not done at the start. */
  open?: number;
  /** Whether the loop commits its work. */
  commits?: boolean;
}

export interface CheckSummary {
  label: string;
  state: CheckResult['state'];
  ms: number;
  /** Failing tests and diagnostics. Unset for red output from which none can be read. */
  problems?: number;
  /** The diagnostics of a green verifier. */
  warnings?: number;
  counts?: TestCounts;
  log: string;
  /** Why it gave no answer, where that is known. */
  cause?: string;
  /** The absolute path of a picture of its page. */
  screenshot?: string;
  /** In an attempt: the same page before the work. */
  screenshotBefore?: string;
}

/** One finished iteration. */
export interface Attempt {
  run: string;
  iteration: number;
  /** Counted per story, from 1, and on through a retry. */
  attempt: number;
  verdict: Verdict;
  checks: CheckSummary[];
  /** Problems left in the project's verifiers. Unset where they cannot be counted. */
  problems?: number;
  /** The diagnostics of those that are green. */
  warnings?: number;
  findings: Finding[];
  /** What the checks have shown of accepted work, as sentences. */
  facts?: string[];
  /** The start of the agent's last message. */
  message: string;
  /** What the agent says that it did. Unset in the record of a run from before there was one. */
  account?: string;
  usage: Usage;
  ms: number;
  /** The absolute path of the agent's log. */
  log: string;
  /** Holds the tree as the attempt left it. Its parent is the tree where the story or the loop began. */
  ref: string;
  /** The branch of its run. The ledger adds it, since it outlasts the run's own facts. */
  branch?: string;
}

/** Work that passed the checks, and whose commit could not be made. It needs no further call of the agent. */
export interface Passed {
  message: string;
  explanation?: string;
  testsFirst?: string;
}

/** Work that has left the tree. */
interface SetAside {
  /** Holds it, if there is any. An open story takes it up again. */
  ref?: string;
  /** Holds the work that the user was last shown, where that is not taken up again: after a retry or an undo. */
  shown?: string;
  /** The project's verifiers in the run that did it. */
  verifiers?: Verifier[];
  passed?: Passed;
  tests?: FirstTests;
}

/** Where the loop or the user has put a story. */
export type Standing =
  | {
      state: 'done';
      evidence: Evidence;
      commit?: string;
      /** Holds its work alone. */
      ref?: string;
      /** Of an approved story: the labels of its own checks that were green then. */
      green?: string[];
    }
  /** `note` has the user's answers to earlier questions. */
  | ({ state: 'parked' | 'review'; reason: Reason; note?: string } & SetAside)
  | ({ state: 'skipped' } & SetAside)
  /** `note` reaches the next attempt. */
  | ({ state: 'open'; note?: string } & SetAside);

export interface StoryKey {
  /** The plan's path from the root. */
  plan: string;
  /** Tells apart the plans that have stood at that path, since they reuse their ids. */
  edition?: string;
  id: string;
  title: string;
}

export type Event =
  /** `titles` has the ids and titles that are new since the edition was last read. */
  | { type: 'plan-read'; plan: string; edition: string; size?: number; titles: [string, string][] }
  | { type: 'run-started'; run: RunFacts }
  | { type: 'notice'; level: 'info' | 'warning'; text: string }
  | { type: 'check-started'; purpose: Purpose; iteration?: number; label: string }
  | { type: 'check-ended'; purpose: Purpose; iteration?: number; check: CheckSummary }
  | { type: 'baseline'; problems?: number; warnings?: number; tolerated: string[] }
  | { type: 'iteration-started'; iteration: number; story?: StoryKey; attempt: number; log: string }
  /** `agent` is unset for a custom one. */
  | { type: 'agent-started'; iteration: number; role: string; agent?: AgentName; log: string }
  | { type: 'agent-acted'; iteration: number; action: AgentAction }
  | { type: 'agent-ended'; iteration: number; outcome: AgentOutcome['kind']; usage: Usage; ms: number }
  /** Lasts until `wait-ended`. `until` is in epoch milliseconds. */
  | { type: 'wait-started'; until: number; why: 'usage-limit' | 'unavailable' | 'crashed' }
  | { type: 'wait-ended' }
  | { type: 'iteration-ended'; story?: StoryKey; attempt: Attempt }
  /** The agent failed having changed nothing, so there was nothing to judge. */
  | { type: 'iteration-failed'; iteration: number; detail: string }
  /** `open` counts the stories that are not done after it. */
  | { type: 'story-moved'; story: StoryKey; standing: Standing; open?: number }
  /** The stories that the goal check has added, and how many are not done with them. */
  | { type: 'gaps-added'; stories: Pick<StoryKey, 'id' | 'title'>[]; open: number }
  /** The goal check has found no gap. `account` is what its agent says. */
  | { type: 'goal-met'; account: string }
  | { type: 'gate-ended'; green: boolean; failures: string[] }
  | {
      type: 'run-ended';
      outcome: Outcome;
      /** Why it stopped, where the outcome does not say it all. */
      detail?: string;
      failure?: Failure;
      /** Complete with no verifier to confirm it. */
      unverified?: boolean;
    };

/** An event as it is stored: one line of JSON, with its time in epoch milliseconds. */
export type Entry = Event & { at: number };

/** A title may be edited: the story is the same. */
export const isSameStory = (a: StoryKey | undefined, b: StoryKey | undefined): boolean =>
  a?.plan === b?.plan && a?.id === b?.id && (a?.edition ?? '') === (b?.edition ?? '');

/** The ref of the work that a story which is not done has out of the tree, if it has any. */
export const keptWork = (standing?: Standing): string | undefined =>
  standing?.state === 'done' ? undefined : (standing?.ref ?? standing?.shown);
