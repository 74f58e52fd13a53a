import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../error';
import type { Project } from '../git/project';
import { readIfPresent, replaceFile } from '../process/files';
import type { Entry, Event } from './events';
import { Ledger } from './ledger';
import { journalFile, latestPointer, latestRun, runsFolder } from './locate';
import { JournalReader } from './read';
import { VERSION } from './stored';

export type Listener = (entry: Entry) => void;

/** One run's append-only record. Only the holder of the working tree's lock writes it. */
export class Journal {
  readonly id: string;
  readonly ledger = new Ledger();
  /** A crash or a full disk left half a line, which must not swallow the next one. */
  private torn = false;
  /** Until it is published, entries wait here: a run that was seen to start must show in the status. */
  private unheard: Entry[] | undefined;

  private constructor(
    readonly dir: string,
    private readonly listener?: Listener,
  ) {
    this.id = path.basename(dir);
  }

  /** A new journal, which begins with what the latest one knows of the stories. Nobody sees it until `publish`. */
  static create(project: Project, listener?: Listener): Journal {
    const journal = new Journal(createRunFolder(project), listener);
    journal.unheard = [];
    const latest = latestRun(project, project.store);
    if (latest !== undefined) journal.recall(latest);
    const lines = [{ version: VERSION }, ...journal.ledger.entries()].map(
      (line) => `${JSON.stringify(line)}\n`,
    );
    replaceFile(journalFile(journal.dir), lines.join(''));
    return journal;
  }

  /** The latest journal, for what happens after its run: recovery, and the user's actions. */
  static reopen(project: Project, listener?: Listener): Journal {
    const latest = latestRun(project, project.store);
    const bytes = latest === undefined ? undefined : readIfPresent(journalFile(latest));
    if (latest === undefined || bytes === undefined)
      return Journal.create(project, listener).publish(project);
    const journal = new Journal(latest, listener);
    journal.torn = bytes.at(-1) !== 0x0a;
    journal.recall(latest);
    return journal;
  }

  /** Makes this the root's latest run. */
  publish(project: Project): this {
    replaceFile(latestPointer(project.store), `${this.id}\n`);
    const unheard = this.unheard ?? [];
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

  inform(text: string): void {
    this.record({ type: 'notice', level: 'info', text });
  }

  warn(text: string): void {
    this.record({ type: 'notice', level: 'warning', text });
  }

  private recall(dir: string): void {
    for (const entry of new JournalReader(dir).read()) this.ledger.add(entry);
  }
}

/** `20261225-213000`, in local time. */
export function timeStamp(date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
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
