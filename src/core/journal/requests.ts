import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { listFolder, removePath } from '../process/files';
import { retrieve, store } from './stored';

// How other processes speak to a runner. Files work on every system, where signals do not.

export type StopRequest = 'now' | 'after-iteration';

export interface Action {
  kind: 'approve' | 'retry' | 'skip' | 'undo';
  story: string;
  note?: string;
  /** Set while it waits for a running loop: the ref of the story's last attempt when the user decided. */
  after?: string;
}

const stopFile = (runDir: string, when: StopRequest): string => path.join(runDir, `stop-${when}`);

export function requestStop(runDir: string, when: StopRequest): void {
  fs.writeFileSync(stopFile(runDir, when), '');
}

export const stopRequested = (runDir: string, when: StopRequest): boolean =>
  fs.existsSync(stopFile(runDir, when));

/** Actions wait with the root, not with a run, so that one which comes as a run ends is done by the next. */
const queueFolder = (rootStore: string): string => path.join(rootStore, 'actions');

export function queueAction(rootStore: string, plan: string, action: Action): void {
  store(path.join(queueFolder(rootStore), `${Date.now()}-${randomUUID()}.json`), { plan, action });
}

/** The actions on `plan` that wait, oldest first. */
export function queuedActions(rootStore: string, plan: string): { file: string; action: Action }[] {
  return listFolder(queueFolder(rootStore))
    .filter((name) => name.endsWith('.json'))
    .flatMap((file) => {
      const queued = retrieve(file) as { plan: string; action: Action } | undefined;
      return queued?.plan === plan ? [{ file, action: queued.action }] : [];
    });
}

/** Takes them from the queue, one by one. */
export function* takeActions(rootStore: string, plan: string): Generator<Action> {
  for (const { file, action } of queuedActions(rootStore, plan)) {
    removePath(file);
    yield action;
  }
}
