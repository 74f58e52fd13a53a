import type { Usage } from '../agents/reply';
import type { Failure } from '../error';
import type { Attempt, Outcome, RunFacts } from '../journal/events';
import type { Action } from '../journal/requests';
import type { Reason } from '../verdict/reasons';
import type { Evidence } from '../verdict/verdict';

/** One iteration under way. There are several only with `--jobs`. */
export interface Activity {
  iteration: number;
  story?: string;
  attempt: number;
  /** Set while the story's tests are written, before its work. */
  phase?: 'tests';
  /** The verifier that is running; unset while the agent works. */
  check?: string;
  log: string;
  since: number;
}

/** The state of the work after an iteration; iteration 0 is the start. */
export interface Point {
  iteration: number;
  open?: number;
  problems?: number;
  warnings?: number;
}

export interface RunStatus extends RunFacts {
  state: 'running' | 'waiting' | 'finished' | 'interrupted';
  outcome: Outcome | null;
  iteration: number;
  /** The absolute folder that holds the journal and the logs. */
  dir: string;
  startedAt: number;
  /** The time of its latest event. */
  updatedAt: number;
  active: Activity[];
  /** The verifier that runs outside any iteration: for the baseline or the final gate. */
  check?: string;
  /** Set during the goal check. */
  phase?: 'goal';
  waitingUntil?: number;
  /** A chat loop that has gone quiet. Its state is `interrupted`. */
  stalled?: boolean;
  /** It has been asked to stop after the iterations under way. */
  stopping?: true;
  /** The pids of the agents that have outlived its runner. */
  orphans?: number[];
  usage: Usage;
  points: Point[];
  /** The iterations of a prompt or fix loop. Those of a story are with the story. */
  attempts: Attempt[];
  tolerated: string[];
  warnings: string[];
  /** How the final gate ended, unless there has been work since. */
  gate?: 'green' | 'red';
  /** What was red at the final gate. */
  gateFailures: string[];
  /** Set once the goal check has found no gap: what its agent says. */
  goalAccount?: string;
  detail?: string;
  failure?: Failure;
  unverified?: boolean;
}

export type StoryState = 'done' | 'open' | 'running' | 'waiting' | 'parked' | 'review' | 'skipped';

export interface StoryStatus {
  id: string;
  title: string;
  state: StoryState;
  /** Null unless it is done, and for one that was ticked outside the loop. */
  evidence: Evidence | null;
  /** What the checks have shown of a done story, as sentences. */
  facts: string[];
  /** What the agent says that it did in the last attempt. Nothing has checked it. */
  account: string | null;
  criteria: string[];
  line: number;
  /** The latest ones, oldest first. */
  attempts: Attempt[];
  ms: number;
  usage: Usage;
  /** Why it is parked or in review. */
  reason?: Reason;
  /** Set if the goal check added it. */
  isGap?: true;
  /** What the agent asked, if that is why it is parked. */
  question?: string;
  /** The user's action that a loop will do between two iterations. */
  queued?: Action['kind'];
  dependsOn?: string[];
  /** Holds parked work. */
  ref?: string;
  commit?: string;
  /** The parked stories that it waits for. */
  waitingFor?: string[];
}

export interface PlanStatus {
  /** From the root, with `/`. */
  path: string;
  /** The root in the worktree where a loop works on it, if it is not here. */
  worktree?: string;
  /** In the order in which they are picked. */
  stories: StoryStatus[];
  /** The open boxes that are no stories. */
  forUser?: string[];
  warnings: string[];
}

/** Everything that the views show. `status --json` prints it. */
export interface Status {
  /** The latest run. */
  run: RunStatus | null;
  plan: PlanStatus | null;
  /** Why there is a plan file but no `plan`. */
  planFailure?: Failure;
  /** What agents have learnt about the project, oldest first. Unset if there is nothing. */
  lessons?: string[];
  /** The latest run of each working tree of the repository, newest first. */
  runs: RunStatus[];
}
