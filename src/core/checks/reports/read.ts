import fs from 'node:fs';
import path from 'node:path';
import type * as Xml from '@xmldom/xmldom';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';
import { findFiles, statsOf } from '../files';
import { Findings } from '../output/findings';
import { readJunit } from './junit';
import { readTrx } from './trx';

/** By the name of the root element. */
const FORMATS: Record<string, (report: Xml.Element, found: Findings) => void> = {
  testsuites: readJunit,
  testsuite: readJunit,
  TestRun: readTrx,
};
const OPENING = new RegExp(`<(?:${Object.keys(FORMATS).join('|')})[\\s>]`);
const MAX_BYTES = 50_000_000;

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Most verifiers write no report.
const library = (): typeof Xml => require('@xmldom/xmldom') as typeof Xml;

/**
 * Gives `found` the tests of the reports that a command has written: anywhere in the project, or where it says.
 * `beganMs` is by the clock that dates files.
 */
export function adoptReports(found: Findings, root: string, command: string, beganMs: number): void {
  // Quiet, Gradle does not say which reports still hold, and a count that comes and goes looks like lost tests.
  if (/\bgradlew?\b.* (?:-q|--quiet)\b/.test(command)) return;
  const named = command.match(/[^\s"'=;]+\.(?:xml|trx)\b/g) ?? [];
  const files = [...findFiles(root, /\.(?:xml|trx)$/i), ...named].map((file) => path.resolve(root, file));
  const reported = new Findings(found.paths);
  for (const file of [...new Set(files)].sort()) {
    const stats = statsOf(file);
    if (!stats?.isFile() || stats.size > MAX_BYTES) continue;
    const folder = path.dirname(file).replaceAll('\\', '/');
    if (stats.mtimeMs >= beganMs || [...found.upToDate].some((end) => folder.endsWith(end)))
      readReport(file, reported);
  }
  if (reported.counts) found.adoptTests(reported);
}

/** Adds the tests of a JUnit XML or TRX file. Any other file, and one that was cut short, adds nothing. */
export function readReport(file: string, found: Findings): void {
  const report = orNothing(() => {
    const text = decodeText(fs.readFileSync(file));
    if (!OPENING.test(text)) return undefined;
    return new (library().DOMParser)({ onError: () => undefined }).parseFromString(text, 'text/xml');
  })?.documentElement;
  if (report) FORMATS[report.tagName]?.(report, found);
}
