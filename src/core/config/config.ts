export const AGENT_NAMES = ['cursor', 'claude', 'codex', 'gemini', 'copilot', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];
export type AgentChoice = AgentName | { command: string[] };

/** A check that decides whether work is done. A string in a file is short for `{ run }`. */
export type Verifier =
  | { run: string; timeoutSeconds?: number; when?: 'always' | 'final' }
  | { absent: string; in?: string[]; when?: 'always' | 'final' };

/** Flags, `.ralph/config.json` and editor settings, merged and with defaults filled in. */
export interface Config {
  agent?: AgentChoice;
  model?: string;
  agentArgs: string[];
  retryModel?: string;
  fallbackAgent?: AgentChoice;
  reviewer: boolean | { agent?: AgentChoice; model?: string };
  permissions: 'full' | 'restricted';
  /** Unset means: detect them. */
  verifiers?: Verifier[];
  maxIterations?: number;
  maxAttempts: number;
  maxHours?: number;
  maxCost?: number;
  agentTimeoutSeconds: number;
  idleTimeoutSeconds?: number;
  protect: string[];
  allow?: string[];
  /** Unset means `forbid` for the fix loop, else `explain`. */
  testEdits?: 'explain' | 'forbid';
  baseline: 'improve' | 'tolerate';
  requireProof: boolean;
  /** `auto`, `current`, or a name. */
  branch: string;
  /** A shell command that is run when a loop ends or needs the user. */
  notify?: string;
  /** A shell command that makes a new worktree usable. */
  setup?: string;
  /** Globs of ignored files that a new worktree needs. */
  copy: string[];
}
