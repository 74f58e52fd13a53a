import os from 'node:os';
import { systemCode } from '../error';
import { system } from './systems/current';

export interface ProcessId {
  pid: number;
  host: string;
  /** Tells the process from a later one with its pid. Only ever compared. */
  started?: string;
}

export function identityOf(pid: number): ProcessId {
  return { pid, host: os.hostname(), started: system.stamp(pid) ?? undefined };
}

export const ownIdentity = (): ProcessId => identityOf(process.pid);

/** Whether that very process runs on this machine. One on another machine cannot be seen. */
export function isAlive({ pid, host, started }: ProcessId): boolean {
  if (!exists(pid)) return false;
  const stamp = system.stamp(pid);
  if (stamp === null) return false;
  // The stamp outranks the host's name, which a laptop changes with the network.
  return stamp !== undefined && started !== undefined ? stamp === started : host === os.hostname();
}

/** Whether any process has this pid. */
export function exists(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}
