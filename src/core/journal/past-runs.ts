import fs from 'node:fs';
import path from 'node:path';
import type { Verifier } from '../config/config';
import { verifierLabel } from '../config/verifier';
import type { Project } from '../git/project';
import { replaceFile } from '../process/files';
import type { Attempt, Entry } from './events';
import { Ledger } from './ledger';
import { journalFile, runsFolder } from './locate';
import { JournalReader } from './read';
import { VERSION } from './stored';

// What a root's earlier runs say of its stories is in one journal in the root's store, which each new run adds to.

/** How many entries that later ones have outdated are let pass before the file is written anew. */
const SLACK = 500;

const linesOf = (values: object[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

function ledgerOf(entries: Entry[]): Ledger {
  const ledger = new Ledger();
  for (const entry of entries) ledger.add(entry);
  return ledger;
}

/** The ledger as it stood before the root's latest run or, given that run's folder, after it. */
export function readLedger(rootStore: string, latest?: string): Ledger {
  return ledgerOf([rootStore, latest ?? []].flat().flatMap((dir) => new JournalReader(dir).read()));
}

/** Adds the latest run to the earlier ones, and returns the whole ledger. Doing it twice is the same as once. */
export function archiveRun(rootStore: string, latest: string): Ledger {
  const recent = ledgerOf(new JournalReader(latest).read()).entries();
  const all = [...new JournalReader(rootStore).read(), ...recent];
  const ledger = ledgerOf(all);
  const needed = ledger.entries();
  const file = journalFile(rootStore);
  if (all.length === recent.length || all.length > 2 * needed.length + SLACK)
    replaceFile(file, linesOf([{ version: VERSION }, ...needed]));
  // A crash may have left half a line.
  else if (recent.length > 0) fs.appendFileSync(file, `\n${linesOf(recent)}`, { flush: true });
  return ledger;
}

/** Release 0.1.0 kept only the labels of a run's verifiers, in its journal. */
export function verifiersOfRun(
  project: Project,
  known: Verifier[],
  attempt?: Attempt,
): Verifier[] | undefined {
  const entries = attempt ? new JournalReader(path.join(runsFolder(project), attempt.run)).read() : [];
  return entries
    .find((entry) => entry.type === 'run-started')
    ?.run.verifiers.flatMap(
      (label) =>
        known.find((one) => verifierLabel(one) === label) ??
        (label.startsWith('absent "') ? [] : { run: label }),
    );
}
