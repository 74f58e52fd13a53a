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

/** The labels of the verifiers of the run that made `attempt`, unless that has been pruned. */
export function labelsInRun(project: Project, attempt?: Attempt): string[] {
  const entries = attempt ? new JournalReader(path.join(runsFolder(project), attempt.run)).read() : [];
  return entries.find((entry) => entry.type === 'run-started')?.run.verifiers ?? [];
}

/** A run's record has only labels, and one that is no command can be run only if its verifier is `known`. */
export const verifiersLabelled = (labels: string[], known: Verifier[] = []): Verifier[] =>
  labels.flatMap(
    (label) =>
      known.find((one) => verifierLabel(one) === label) ??
      (/^(?:absent "|page http)/.test(label) ? [] : { run: label }),
  );
