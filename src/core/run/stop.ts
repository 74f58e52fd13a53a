import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import type { Outcome } from '../journal/events';
import { stopRequested } from '../journal/requests';
import { keepAwake } from '../process/awake';
import { Countdown } from '../process/clock';

/** Ends a run before its goal is reached. It is thrown, so that it unwinds whatever step is under way. */
export class Stop extends Error {
  constructor(
    readonly outcome: Exclude<Outcome, 'complete' | 'error'>,
    readonly detail?: string,
  ) {
    super(outcome);
  }
}

const POLL_MS = 100;

/**
 * Has all that stops a run from outside abort `controller`, and keeps the machine awake, until the returned function
 * is called. A chat loop has used some of its hours before this process.
 */
export function watchForStops(
  controller: AbortController,
  outer: AbortSignal,
  runDir: string,
  { config: { maxHours }, startedAt }: { config: Config; startedAt: number },
): () => void {
  const spentMs = Date.now() - startedAt;
  const cancel = (): void => controller.abort(new Stop('cancelled'));
  const timer = setInterval(() => {
    if (stopRequested(runDir, 'now')) cancel();
  }, POLL_MS);
  const hours = new Countdown(Math.max(0, (maxHours ?? Infinity) * 3_600_000 - spentMs), () =>
    controller.abort(new Stop('budget', t`The run has reached its limit of ${maxHours ?? 0} hours.`)),
  );
  if (outer.aborted) cancel();
  outer.addEventListener('abort', cancel);
  const allowSleep = keepAwake();
  return () => {
    clearInterval(timer);
    hours.cancel();
    outer.removeEventListener('abort', cancel);
    allowSleep();
  };
}
