import type { ProcessOptions } from '../process/run';
import type { AgentAction } from './reply';

export type Role = 'work' | 'tests' | 'review' | 'goal' | 'plan';

export const onlyReads = (role: Role): boolean => role !== 'work' && role !== 'tests';

export interface AgentTask {
  role: Role;
  prompt: string;
  root: string;
  /** What the project's programs need there. */
  env?: NodeJS.ProcessEnv;
  /** An absolute path outside the working tree. The call's other files go beside it. */
  log: string;
  model?: string;
  args: string[];
  permissions: 'full' | 'restricted';
  /** The verifiers' shell commands. `restricted` allows only their programs. */
  commands: string[];
  /** From an earlier reply of the same agent: goes on with that conversation. */
  session?: string;
  iteration: number;
  story?: { id: string; attempt: number };
  timeoutSeconds: number;
  /** 900 unless set. A custom agent may be silent until it exits, so it has none unless set. */
  idleTimeoutSeconds?: number;
  tag?: string;
  signal?: AbortSignal;
  onStart?: (pid: number) => void;
  onAction?: (action: AgentAction) => void;
}

/** A task, made ready to start. */
export interface AgentProcess extends ProcessOptions {
  onAction: (action: AgentAction) => void;
}
