import type { ChildProcess } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { familyOf, type Founder, withoutLineOf } from './family';
import { removePath } from '../files';
import { saveSighting, type Sighting, sightingFile } from './sightings';
import { system } from '../systems/current';

/** A process that even force does not end (another user's, or stuck in the kernel) is not waited for. */
const GIVE_UP_MS = 4000;
const POLL_MS = 20;
/** Pids are handed out in turn, and do not come round again in this time. */
const NO_REUSE_MS = 1000;
/** The system's clock and ours differ by a tick or two. */
const CLOCK_SLACK_MS = 50;

/** The processes that carry a tag or descend from a child of ours. Create it just before the child. */
export class ProcessTree {
  private readonly createdAt = Date.now();
  private readonly file?: string;
  private founder?: Founder;
  private since = 0;
  private bornBy = 0;
  private older?: ReadonlySet<number>;
  private known = new Map<number, number>();
  private watch?: NodeJS.Timeout;

  /** Where a tag may be unreadable, what is seen of a run's tree is kept in a file until the tree is ended. */
  constructor(
    private readonly tag: string,
    runTag?: string,
  ) {
    if (runTag && !system.showsTags) this.file = sightingFile(runTag, tag);
  }

  /** The tree of a process that crashed. */
  static from(sighting: Sighting & { file: string }): ProcessTree {
    return Object.assign(new ProcessTree(''), sighting, { known: new Map(sighting.known) });
  }

  /** Spawns the child whose tree this is. */
  found<Child extends ChildProcess>(spawn: () => Child): Child {
    this.older = new Set(system.pids?.());
    const child = spawn();
    if (child.pid === undefined) return child;
    const founder: Founder = { pid: child.pid, exited: false };
    this.founder = founder;
    this.since = system.birth(child.pid, this.createdAt);
    this.bornBy = Date.now() + CLOCK_SLACK_MS;
    this.save();
    const noteExit = (): void => void Object.assign(founder, { exited: true, freed: system.freed?.() });
    // When cmd.exe cannot find a script's interpreter, cross-spawn turns its exit into an error.
    child.once('exit', noteExit).once('error', noteExit);
    // One that clears its environment and leaves the session can be recognised only while its parent lives.
    const look = (): void =>
      void this.members().then(
        () => this.watch && this.save(),
        () => undefined,
      );
    this.watch = setInterval(look, system.watchMs).unref();
    return child;
  }

  /** Asks every member to end, forces those that do not, and returns how many there were. */
  async end(): Promise<number> {
    clearInterval(this.watch);
    this.watch = undefined;
    const began = performance.now();
    const signalled = new Set<number>();
    for (let members = await this.members(); members.length > 0; members = await this.members()) {
      const elapsed = performance.now() - began;
      const force = signalled.size > 0 && elapsed > system.graceMs;
      // Many programs take a second SIGTERM as an order to skip their clean-up.
      const targets = force ? members : members.filter((pid) => !signalled.has(pid));
      if (targets.length > 0) await system.signal(targets, force ? 'SIGKILL' : 'SIGTERM');
      for (const pid of targets) signalled.add(pid);
      if (elapsed > GIVE_UP_MS) break;
      await setTimeout(POLL_MS);
    }
    if (this.file) removePath(this.file);
    return signalled.size;
  }

  private async members(): Promise<number[]> {
    const { tag, since } = this;
    const skip = Date.now() - this.createdAt < NO_REUSE_MS ? this.older : undefined;
    const listed = await system.list({ tag, since, skip });
    const family = familyOf(withoutLineOf(process.pid, listed ?? []), this.known, this.founder);
    for (const { pid, started } of family) this.known.set(pid, started);
    const pids = new Set(family.map(({ pid }) => pid));
    // The child itself is ours even where the system refuses to list processes.
    if (this.founder?.exited === false) pids.add(this.founder.pid);
    const group = !listed && this.founder ? system.groupOf?.(this.founder.pid) : undefined;
    return group === undefined ? [...pids] : [group];
  }

  /** Windows ends our own children with us, so a crash frees the founder's pid before the next look was due. */
  private save(): void {
    const { file, founder, since, known, bornBy } = this;
    if (!file || !founder) return;
    const freed = founder.freed ?? Date.now() + system.watchMs;
    saveSighting(file, {
      founder: { pid: founder.pid, exited: true, bornBy, freed },
      since,
      known: [...known],
    });
  }
}
