import fs from 'node:fs';
import path from 'node:path';
import type { Verifier } from '../config/config';
import { type ProcessResult, runProcess } from '../process/run';
import { plain, tailBytes } from '../text/plain';
import { runAbsent } from './absent';
import { removeStaleBytecode } from './bytecode';
import { verifierEnvironment } from './environment';
import { locator } from './files';
import { couldNotStart, whyMissing } from './missing';
import { conclude } from './output/conclude';
import { Findings } from './output/findings';
import { Paths } from './output/paths';
import { OutputReader } from './output/read';
import { runPage } from './page/run';
import { findReports, readReport } from './reports/read';
import { type CheckOptions, type CheckResult, TAIL_BYTES } from './result';

const DEFAULT_TIMEOUT_SECONDS = 1800;

/** Runs one verifier and reads its problems. One that is cancelled is red: the caller looks at the signal. */
export async function runVerifier(verifier: Verifier, options: CheckOptions): Promise<CheckResult> {
  if ('absent' in verifier) return runAbsent(verifier, options);
  const { root, log, tag, signal } = options;
  removeStaleBytecode(root);
  if ('page' in verifier) return runPage(verifier, options);
  const found = new Findings(new Paths(root, fs.realpathSync.native(root)));
  const reader = new OutputReader(found);
  const beganMs = touch(log);
  const ran = await runProcess({
    command: { shell: verifier.run },
    cwd: root,
    env: verifierEnvironment(),
    timeoutMs: (verifier.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    onLine: (line, stream) => reader.read(line, stream),
    log,
    tag,
    signal,
  });
  reader.end();
  // Output that counts its tests needs no report, which would only name them a second time.
  if (!found.counts) {
    const reported = new Findings(found.paths);
    for (const file of findReports({ root, command: verifier.run, beganMs, upToDate: found.upToDate }))
      readReport(file, reported);
    if (reported.counts) found.adoptTests(reported);
  }

  const tail = plain(tailBytes(ran.tail, TAIL_BYTES));
  const state = stateOf(ran, () => !hasRunTests(found) && couldNotStart(verifier.run, tail));
  const problems =
    state === 'missing'
      ? { diagnostics: [], tests: [], ...whyMissing(verifier.run, tail) }
      : conclude(found, state === 'green', locator(root, verifier.run));
  return { verifier, state, ...problems, tail, log, ms: ran.ms };
}

/** Now, by the clock that dates files. It runs a little behind `Date.now()`. */
function touch(file: string): number {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, '');
  return fs.statSync(file).mtimeMs;
}

function stateOf({ end, exitCode }: ProcessResult, isMissing: () => boolean): CheckResult['state'] {
  switch (end) {
    case 'timed-out':
      return 'timed-out';
    case 'not-found':
      return 'missing';
    case 'cancelled':
      return 'red';
    case 'exited':
      return exitCode === 0 ? 'green' : isMissing() ? 'missing' : 'red';
  }
}

function hasRunTests({ tests, counts }: Findings): boolean {
  return (counts?.passed ?? 0) > 0 || tests.some((test) => !test.unloaded);
}
