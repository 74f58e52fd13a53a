import type { Listed } from '../family';

export interface Search {
  tag: string;
  /** Only processes that began at this time or later. */
  since: number;
  /** Pids that are known to be other people's, and need not be read. */
  skip?: ReadonlySet<number>;
}

/** What each operating system does in its own way. */
export interface System {
  /** How often a running child's descendants are noted. It follows from what `list` costs. */
  watchMs: number;
  /** A time no later than the start of a child that was spawned at `spawnedAt` and has not been reaped. */
  birth(pid: number, spawnedAt: number): number;
  /** The pids in use, where that is nearly free to know. */
  pids?(): number[];
  /** The time after which a child that exits now may have lost its pid, orphans or not. */
  freed?(): number;
  list(search: Search): Promise<Listed[]>;
  signal(pids: number[], signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
  /** Tells a process from all others that had or will have its pid. Null if it is dead, undefined if unknown. */
  stamp(pid: number): string | null | undefined;
}
