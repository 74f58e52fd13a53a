import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Verifier } from '../config/config';
import { type ProcessResult, runProcess } from '../process/run';
import { plain, tailBytes } from '../text/plain';
import { runAbsent } from './absent';
import { conclude } from './conclude';
import { verifierEnvironment } from './environment';
import { locator } from './files';
import { Findings } from './findings';
import { couldNotStart } from './missing';
import { OutputReader } from './output';
import { Paths } from './paths';
import { type CheckOptions, type CheckResult, TAIL_BYTES } from './result';

const DEFAULT_TIMEOUT_SECONDS = 1800;

/** Runs one verifier and reads its problems. One that is cancelled is red: the caller looks at the signal. */
export async function runVerifier(verifier: Verifier, options: CheckOptions): Promise<CheckResult> {
  if ('absent' in verifier) return runAbsent(verifier, options);
  const { root, log, tag, signal } = options;
  const found = new Findings(new Paths(root, fs.realpathSync.native(root)));
  const reader = new OutputReader(found);
  const scratch = path.join(os.tmpdir(), `ralph-${randomUUID()}`);
  const ran = await runProcess({
    command: { shell: verifier.run },
    cwd: root,
    env: verifierEnvironment(scratch),
    timeoutMs: (verifier.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    onLine: (line, stream) => reader.read(line, stream),
    log,
    tag,
    signal,
  }).finally(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  reader.end();

  const tail = plain(tailBytes(ran.tail, TAIL_BYTES));
  const state = stateOf(ran, () => !hasRunTests(found) && couldNotStart(verifier.run, tail));
  const problems =
    state === 'missing'
      ? { diagnostics: [], tests: [] }
      : conclude(found, state === 'green', locator(root, verifier.run));
  return { verifier, state, ...problems, tail, log, ms: ran.ms };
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
