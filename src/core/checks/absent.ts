import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';
import { PLAN_GLOBS } from '../plan/find/locate';
import { matcher } from '../text/globs';
import { oneLine, tailBytes } from '../text/plain';
import { projectFiles } from './files';
import { abridge, Diagnostics } from './output/bounded';
import { type CheckOptions, type CheckResult, TAIL_BYTES } from './result';
import { search } from './search';

type Absent = Extract<Verifier, { absent: string }>;

/** The plan, the progress file and the config all quote the text that is to go. */
const LOOP_FILES = [
  '**/.ralph/**',
  ...PLAN_GLOBS.flatMap((glob) => [glob, path.posix.join(glob, '../progress.{md,txt}')]),
];
const FILES_PER_TURN = 100;

/** Each match of the text in a file that is not ignored is a problem. */
export async function runAbsent(
  verifier: Absent,
  { root, log, signal, ownFiles = [] }: CheckOptions,
): Promise<CheckResult> {
  const began = performance.now();
  const isCovered = coverage(verifier.in ?? []);
  const files = projectFiles(root).filter((file) => isCovered(file) && !ownFiles.includes(file));
  const [found, needle] = [new Diagnostics(), verifier.absent.replaceAll('\r\n', '\n')];

  for (const [index, file] of files.entries()) {
    if (index % FILES_PER_TURN === 0) await setImmediate();
    if (signal?.aborted) break;
    for (const { line, column, text } of search(path.join(root, file), needle))
      found.add({ file, line, column, severity: 'error', message: oneLine(text), stage: 'absent' });
  }

  const diagnostics = [...found.values()];
  const output =
    files.length === 0
      ? t`No file matches ${(verifier.in ?? ['**']).join(', ')}.`
      : diagnostics.map(({ file = '', line = 0, message }) => `${file}:${line}: ${message}`).join('\n');
  fs.mkdirSync(path.dirname(log), { recursive: true });
  fs.writeFileSync(log, output && `${output}\n`);
  const state = files.length === 0 ? 'missing' : diagnostics.length > 0 || signal?.aborted ? 'red' : 'green';
  const ms = Math.round(performance.now() - began);
  const listing = abridge({ diagnostics, tests: [] }, [found], ['error']);
  return { verifier, state, ...listing, tail: tailBytes(output, TAIL_BYTES), log, ms };
}

/** `!` takes files out. */
function coverage(patterns: string[]): (file: string) => boolean {
  const nocase = process.platform === 'win32';
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!'));
  const unwanted = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const isWanted = matcher(wanted.length > 0 ? wanted : ['**'], nocase);
  const isExcluded = matcher([...LOOP_FILES, ...unwanted], nocase);
  return (file) => isWanted(file) && !isExcluded(file);
}
