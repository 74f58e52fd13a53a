import { orNothing } from '../../error';
import type { Listed } from '../tree/family';

export interface Search {
  tag: string;
  /** Only processes that began at this time or later. */
  since: number;
  /** Pids that are known to be other people's, and need not be read. */
  skip?: ReadonlySet<number>;
}

/** What each operating system does in its own way. */
export interface System {
  /** Whether the environment, and so the tag, of each of the user's processes can be read. */
  showsTags: boolean;
  /** How often a running child's descendants are noted. It follows from what `list` costs. */
  watchMs: number;
  /** From the request to end until force is used. */
  graceMs: number;
  /** A time no later than the start of a child that was spawned at `spawnedAt` and has not been reaped. */
  birth(pid: number, spawnedAt: number): number;
  /** The pids in use, where that is nearly free to know. */
  pids?(): number[];
  /** The time after which a child that exits now may have lost its pid, orphans or not. */
  freed?(): number;
  /** Undefined where that is refused, as in a sandbox. */
  list(search: Search): Promise<Listed[] | undefined>;
  /** What `signal` takes for the group that a child leads, while it has members. */
  groupOf?(pid: number): number | undefined;
  signal(pids: number[], signal: 'SIGTERM' | 'SIGKILL'): Promise<void> | void;
  /** Tells a process from all others that had or will have its pid. Null if it is dead, undefined if unknown. */
  stamp(pid: number): string | null | undefined;
}

export function sendSignal(pids: number[], signal: NodeJS.Signals): void {
  // One may just have exited, or run as another user.
  for (const pid of pids) orNothing(() => process.kill(pid, signal));
}
