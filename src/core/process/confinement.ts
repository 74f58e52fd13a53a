import { AsyncLocalStorage } from 'node:async_hooks';
import type { AgentName } from '../config/values';
import type { Launch } from './launch';

/** What one process needs in a sandbox, beyond what all get. */
export interface Needs {
  /** The agent CLI whose state it keeps. */
  agent?: AgentName;
  /** Absolute paths that exist. */
  writes?: string[];
  /** It may not change the working tree. */
  onlyReads?: boolean;
}

/** `readLine` is given each line of the output, to find the writes that were stopped. */
export type Confine = (
  launch: Launch,
  cwd: string,
  needs?: Needs,
) => Promise<{ launch: Launch; readLine: (line: string) => void }>;

// It is ambient, so that no caller can forget to pass it on. The editor works for several projects at once.
const current = new AsyncLocalStorage<Confine | undefined>();

/** Every process that `work` starts through `runProcess` is confined, however deep the call. */
export const confining = <T>(confine: Confine, work: () => T): T => current.run(confine, work);

/** For a program that runs no code of the project's. */
export const unconfined = <T>(work: () => T): T => (isConfining() ? current.run(undefined, work) : work());

export const confinement = (): Confine | undefined => current.getStore();

export const isConfining = (): boolean => confinement() !== undefined;
