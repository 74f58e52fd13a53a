import type { Config, Verifier } from '../config/config';
import type { Project } from '../git/project';
import type { RunRequest } from '../goals/request';
import type { Begun } from '../loop/attempt';
import { type ChatHold, loadHold } from '../loop/chat-hold';
import type { Site } from '../loop/site';
import type { Problem } from '../verdict/problems';
import type { HostName } from './hosts';

/** What only a loop under a stop hook has to remember. */
export interface Hooked {
  host: HostName;
  /** Unset until a conversation has taken the loop. */
  conversation?: string;
  /** The promise that the agent has to give, if any. */
  promise?: string;
  /** How many iterations in a row have changed nothing. */
  idle: number;
  lastStop?: string;
  /** How long the host's transcript was when the turn began. Unset if no hook saw it begin. */
  transcriptOffset?: number;
}

/** All that a runner would keep in memory. A chat loop's processes pass it on, out of the agent's way in git's folder. */
export interface ChatLoop extends ChatHold {
  request: RunRequest;
  /** As it was read at the start. */
  config: Config;
  planFile?: string;
  maxIterations: number;
  startedAt: number;
  iteration: number;

  verifiers: Verifier[];
  detecting: boolean;
  tolerated?: Problem[];
  flaky: string[];
  byProducts: string[];
  verified?: Site['verified'];

  /** The iteration that `turn` belongs to. */
  attempt?: Begun & { prompt: string };
  hooked?: Hooked;
  backlog?: { parkedInARow: number; reopened: string[] };
}

export const loadLoop = (project: Project): ChatLoop | undefined => loadHold(project) as ChatLoop | undefined;
