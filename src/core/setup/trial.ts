import { t } from '@vscode/l10n';
import { harden } from '../checks/harden';
import type { CheckResult } from '../checks/result';
import { runVerifier } from '../checks/run';
import type { Config, Verifier } from '../config/config';
import { RalphError } from '../error';
import { findRepository, projectAt } from '../git/project';
import { liveOwners } from '../journal/lock';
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

/** Why no verifier may be tried now, if that is so. */
export function whyNoTrial(root: string): string | undefined {
  const repository = findRepository(root);
  if (!repository || liveOwners(projectAt(repository, root).treeStore).length === 0) return undefined;
  return t`The verifiers were not run, because that would disturb the loop that is running here.`;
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
  if (result.state === 'missing') {
    const message = t`"${label}" could not start: ${oneLine(result.cause ?? result.tail, 300)}`;
    const remedy = t`Install what it needs, or correct "verifiers" in .ralph/config.json.`;
    return new RalphError('verifier', message, remedy);
  }
  if (result.state !== 'timed-out') return undefined;
  return new RalphError(
    'verifier',
    `${t`"${label}" did not finish within its time limit.`} ${result.cause ?? ''}`.trim(),
    'page' in result.verifier
      ? t`Make sure that "serve" serves that address, or raise its "timeoutSeconds".`
      : t`Make sure that it exits by itself and does not watch for changes, or raise its "timeoutSeconds".`,
  );
}
