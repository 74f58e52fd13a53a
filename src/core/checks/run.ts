import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Verifier } from '../config/config';
import { runProcess } from '../process/run';
import { oneLine, plain, tailBytes } from '../text/plain';
import { runAbsent } from './absent';
import { removeStaleBytecode } from './bytecode';
import { verifierEnvironment } from './environment';
import { locator } from './files';
import { couldNotStart, lacksTests, missingProgram } from './missing';
import { conclude } from './output/conclude';
import { Findings } from './output/findings';
import { Paths } from './output/paths';
import { OutputReader } from './output/read';
import { runPage } from './page/run';
import { ownPythonPath } from './python-path';
import { adoptReports } from './reports/read';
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
    env: { ...verifierEnvironment(), ...(await ownPythonPath(root, signal)) },
    timeoutMs: (verifier.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    onLine: (line, stream) => reader.read(line, stream),
    log,
    tag,
    signal,
  });
  reader.end();
  // Output that counts its tests needs no report, which would only name them a second time.
  if (!found.counts) adoptReports(found, root, verifier.run, beganMs);

  const tail = plain(tailBytes(ran.tail, TAIL_BYTES));
  const hasRunTests = (found.counts?.passed ?? 0) > 0 || found.tests.some((test) => !test.unloaded);
  const failed = !hasRunTests && couldNotStart(verifier.run, tail) ? 'missing' : 'red';
  const exited = ran.exitCode === 0 ? 'green' : failed;
  const state = ({ exited, 'timed-out': 'timed-out', 'not-found': 'missing', cancelled: 'red' } as const)[
    ran.end
  ];
  const none = { passed: 0, failed: 0, skipped: 0 };
  const problems =
    state === 'missing'
      ? { diagnostics: [], tests: [], counts: lacksTests(verifier.run, tail) ? none : undefined }
      : conclude(found, state === 'green', locator(root, verifier.run));
  const result = { verifier, state, ...problems, tail, log, ms: ran.ms };
  return { ...result, cause: causeOf(result, verifier.run) };
}

/** Why a command that failed has no problem to show, where that is known. */
function causeOf(
  { state, diagnostics, tests, counts, tail }: CheckResult,
  command: string,
): string | undefined {
  const program = state === 'missing' && missingProgram(command, tail);
  if (program) return t`${oneLine(program)} is not installed, or not on the PATH.`;
  const hasFailed = state === 'missing' || state === 'red';
  const isEmpty = counts && counts.passed + counts.failed + counts.skipped + tests.length === 0;
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error');
  return hasFailed && isEmpty && !hasErrors ? t`It finds no test to run.` : undefined;
}

/** Now, by the clock that dates files. It runs a little behind `Date.now()`. */
function touch(file: string): number {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, '');
  return fs.statSync(file).mtimeMs;
}
