import path from 'node:path';
import { identityOf, isAlive, type ProcessId } from '../process/identity';
import { retrieve, store } from './stored';

const fileOf = (runDir: string, iteration: number): string =>
  path.join(runDir, 'agents', `${iteration}.json`);

/** Notes an iteration's agent, which may outlive a runner that is killed. Windows ends it with the runner. */
export function noteAgent(runDir: string, iteration: number, pid: number): void {
  try {
    if (process.platform !== 'win32') store(fileOf(runDir, iteration), identityOf(pid));
  } catch {
    // It matters only after a crash, and must not cause one.
  }
}

/** Its pid, if it still runs. */
export function livingAgent(runDir: string, iteration: number): number | undefined {
  const agent = retrieve(fileOf(runDir, iteration)) as ProcessId | undefined;
  return agent && isAlive(agent) ? agent.pid : undefined;
}
