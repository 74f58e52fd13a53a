import fs from 'node:fs';
import path from 'node:path';
import type * as Xml from '@xmldom/xmldom';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';
import { findFiles, statsOf } from '../files';
import type { Findings } from '../output/findings';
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

interface Run {
  root: string;
  command: string;
  /** By the clock that dates files. */
  beganMs: number;
  /** The ends of the folders whose reports the tool left as they were, because they still hold. */
  upToDate: ReadonlySet<string>;
}

/** The test reports of one run of a verifier: anywhere in the project, or where its command says. */
export function findReports({ root, command, beganMs, upToDate }: Run): string[] {
  // Quiet, Gradle does not say which reports still hold, and a count that comes and goes looks like lost tests.
  if (/\bgradlew?\b.* (?:-q|--quiet)\b/.test(command)) return [];
  const named = command.match(/[^\s"'=;]+\.(?:xml|trx)\b/g) ?? [];
  const files = [...findFiles(root, /\.(?:xml|trx)$/i), ...named].map((file) => path.resolve(root, file));
  return [...new Set(files)].sort().filter((file) => {
    const stats = statsOf(file);
    if (!stats?.isFile() || stats.size > MAX_BYTES) return false;
    const folder = path.dirname(file).replaceAll('\\', '/');
    return stats.mtimeMs >= beganMs || [...upToDate].some((end) => folder.endsWith(end));
  });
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
