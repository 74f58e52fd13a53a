import { t } from '@vscode/l10n';
import { harden } from '../checks/harden';
import type { CheckResult } from '../checks/result';
import { runVerifier } from '../checks/run';
import type { Config, Verifier } from '../config/config';
import { RalphError } from '../error';
import { withScratchLog } from '../process/scratch';
import { withSandbox } from '../sandbox/sandbox';
import { oneLine } from '../text/plain';
import { labelOf } from '../verdict/results/problems';

export interface Trial {
  root: string;
  config: Config;
  signal?: AbortSignal;
}

/** Runs a verifier as a loop would. Its log is not kept. `stopped` tells of the writes that a sandbox stopped. */
export async function tryVerifier(
  verifier: Verifier,
  { root, config: { sandbox }, signal }: Trial,
): Promise<CheckResult & { stopped: string[] }> {
  const stopped: string[] = [];
  const result = await withSandbox({ root, sandbox, warn: (text) => stopped.push(text) }, () =>
    withScratchLog((log) => runVerifier(harden(verifier).verifier, { root, log, signal })),
  );
  return { ...result, stopped };
}

export function noVerifier(): RalphError {
  return new RalphError(
    'no-verifier',
    t`No verifier is configured, and none was detected.`,
    t`Add the commands that build and test the project to "verifiers" in .ralph/config.json.`,
  );
}

/** Why a verifier gave no answer at all, if it did not. */
export function verifierFault(result: CheckResult): RalphError | undefined {
  const label = oneLine(labelOf(result));
  switch (result.state) {
    case 'missing':
      return new RalphError(
        'verifier',
        t`"${label}" could not start: ${oneLine(result.cause ?? result.tail, 300)}`,
        t`Install what it needs, or correct "verifiers" in .ralph/config.json.`,
      );
    case 'timed-out':
      return timeLimitFault(result);
    default:
      return undefined;
  }
}

export function timeLimitFault(result: CheckResult): RalphError {
  const label = oneLine(labelOf(result));
  return new RalphError(
    'verifier',
    `${t`"${label}" did not finish within its time limit.`} ${result.cause ?? ''}`.trim(),
    'page' in result.verifier
      ? t`Make sure that "serve" serves that address, or raise its "timeoutSeconds".`
      : t`Make sure that it exits by itself and does not watch for changes, or raise its "timeoutSeconds".`,
  );
}
