import path from 'node:path';
import { livingAgent } from '../journal/agent-process';
import type { Ledger } from '../journal/ledger';
import type { RunPlace } from '../journal/locate';
import { liveOwners } from '../journal/lock';
import { JournalReader } from '../journal/read';
import { stopRequested } from '../journal/requests';
import { AT_REST, fold } from './fold';
import type { RunStatus } from './status';

/** A chat loop has no process to ask, so it counts as stalled after this much silence. */
export const STALLED_AFTER_MS = 30 * 60_000;

export const isLive = (run: RunStatus): boolean => run.state === 'running' || run.state === 'waiting';

/** Follows one run: its journal says how far it got, and the lock whether it still lives. */
export class RunFollower {
  private readonly reader: JournalReader;
  private run: RunStatus | undefined;

  /** `ledger` is told of every entry. */
  constructor(
    readonly place: RunPlace,
    readonly ledger?: Ledger,
  ) {
    this.reader = new JournalReader(place.dir);
  }

  /** Undefined for a journal that holds only the user's actions. */
  read(): RunStatus | undefined {
    if (this.run?.state === 'finished') return this.readOn();
    // The lock first: a run that ends between the two reads has then written its last event.
    const alive = liveOwners(this.place.treeStore).some(
      (owner) => owner.run === path.basename(this.place.dir),
    );
    const run = this.readOn();
    if (!run || run.state === 'finished') return run;
    if (alive || (run.chat !== undefined && Date.now() - run.updatedAt < STALLED_AFTER_MS))
      return stopRequested(run.dir, 'after-iteration') ? { ...run, stopping: true } : run;
    if (run.chat !== undefined) return { ...run, ...AT_REST, state: 'interrupted', stalled: true };
    const orphans = run.active.flatMap(({ iteration }) => livingAgent(run.dir, iteration) ?? []);
    return { ...run, ...AT_REST, state: 'interrupted', ...(orphans.length > 0 && { orphans }) };
  }

  private readOn(): RunStatus | undefined {
    for (const entry of this.reader.read()) {
      this.ledger?.add(entry);
      this.run = fold(this.run, entry, this.place.dir);
    }
    return this.run;
  }
}
