import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../error';
import { keyOf, type Project } from '../git/project';
import type { Story } from '../plan/plan';
import { timeStamp } from '../process/clock';
import { readIfPresent, replaceFile } from '../process/files';
import type { Entry, Event } from './events';
import type { Ledger } from './ledger';
import { journalFile, latestPointer, latestRun, runsFolder } from './locate';
import { archiveRun, readLedger } from './past-runs';
import { runRefs } from './prune';
import { VERSION } from './stored';

export type Listener = (entry: Entry) => void;

/** One run's append-only record. Only the holder of the working tree's lock writes it. */
export class Journal {
  readonly id: string;
  /** A crash or a full disk left half a line, which must not swallow the next one. */
  private torn = false;
  private refsMade = 0;
  /** Until it is published, entries wait here: a run that was seen to start must show in the status. */
  private unheard: Entry[] | undefined;

  private constructor(
    readonly dir: string,
    readonly ledger: Ledger,
    private readonly listener?: Listener,
  ) {
    this.id = path.basename(dir);
  }

  /** A new journal. Nobody sees it until `publish`. */
  static create(project: Project, listener?: Listener): Journal {
    const latest = latestRun(project, project.store);
    const ledger = latest === undefined ? readLedger(project.store) : archiveRun(project.store, latest);
    const journal = new Journal(createRunFolder(project), ledger, listener);
    journal.unheard = [];
    replaceFile(journalFile(journal.dir), `${JSON.stringify({ version: VERSION })}\n`);
    return journal;
  }

  /** The latest journal, for what happens after its run: recovery, and the user's actions. */
  static reopen(project: Project, listener?: Listener): Journal {
    const latest = latestRun(project, project.store);
    const bytes = latest === undefined ? undefined : readIfPresent(journalFile(latest));
    if (latest === undefined || bytes === undefined)
      return Journal.create(project, listener).publish(project);
    const journal = new Journal(latest, readLedger(project.store, latest), listener);
    journal.torn = bytes.at(-1) !== 0x0a;
    return journal;
  }

  /** Makes this the root's latest run. */
  publish(project: Project): this {
    if (!this.unheard) return this;
    replaceFile(latestPointer(project.store), `${this.id}\n`);
    const { unheard } = this;
    this.unheard = undefined;
    for (const entry of unheard) this.listener?.(entry);
    return this;
  }

  record(event: Event): void {
    const entry = { ...event, at: Date.now() };
    this.ledger.add(entry);
    const line = `${this.torn ? '\n' : ''}${JSON.stringify(entry)}\n`;
    try {
      this.torn = true;
      fs.appendFileSync(journalFile(this.dir), line);
      this.torn = false;
    } finally {
      // On a full disk the terminal is the only place left to say so.
      if (this.unheard) this.unheard.push(entry);
      else this.listener?.(entry);
    }
  }

  /** Before it is published: records what the listener has heard from an earlier journal. */
  repeat(event: Event): void {
    this.record(event);
    this.unheard?.pop();
  }

  inform(text: string): void {
    this.record({ type: 'notice', level: 'info', text });
  }

  warn(text: string): void {
    this.record({ type: 'notice', level: 'warning', text });
  }

  /** Notes a plan's stories, and returns its edition: a new one if the ledger does not know the plan. */
  recordPlan(plan: string, stories: readonly Story[]): string {
    this.ledger.inherit(plan, stories);
    const edition = this.ledger.editionOf(plan, stories) ?? keyOf(randomUUID());
    const news = this.ledger.newsOf(plan, edition, stories);
    if (news) this.record(news);
    return edition;
  }

  /** A ref of this run that nothing else uses, whatever process wrote to the run before. */
  newRef(name: string): string {
    return `${runRefs(this.id)}${name}-${Date.now().toString(36)}${(this.refsMade++).toString(36)}`;
  }
}

/** A run is named for the time of its start, uniquely in the repository. */
function createRunFolder(project: Project): string {
  fs.mkdirSync(runsFolder(project), { recursive: true });
  const first = path.join(runsFolder(project), timeStamp());
  for (let count = 1; ; count++) {
    const dir = count === 1 ? first : `${first}-${count}`;
    try {
      fs.mkdirSync(dir);
      return dir;
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
  }
}
