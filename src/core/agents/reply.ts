/** Something that the agent did, as it happens. A task's `onAction` gets `text` as one short plain line. */
export interface AgentAction {
  kind: 'say' | 'read' | 'edit' | 'run' | 'tool' | 'retry' | 'denied' | 'wait';
  text: string;
}

/** What is unknown stays undefined. Input tokens include those read from a cache. */
export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  /** At list price, as the CLI reports it. */
  dollars?: number;
}

/** How the agent's process ended, from its own events and exit, never from the wording of its work. */
export type AgentOutcome =
  | { kind: 'finished' | 'logged-out' | 'unknown-model' | 'crashed' | 'timed-out' }
  | Absence
  | { kind: 'refused'; what: Refusal };

/** Why an agent cannot be called for now. `resetsAt` is in epoch milliseconds. */
export type Absence = { kind: 'usage-limit'; resetsAt?: number } | { kind: 'unavailable' };

/** Why a CLI will not run as it was started: a team forbids `--force` or all scripts, or it lacks an option. */
export type Refusal = 'force' | 'headless' | 'option';

export interface AgentReply {
  outcome: AgentOutcome;
  /** The agent's own last message: never the echoed prompt or a tool's output. */
  message: string;
  /** The CLI's own words for a failure, else the end of what it printed. */
  detail: string;
  /** Actions that the CLI refused for lack of permission. */
  denied: string[];
  usage: Usage;
  /** Resumes this conversation. */
  session?: string;
}
