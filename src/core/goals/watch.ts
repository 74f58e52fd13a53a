import { t } from '@vscode/l10n';
import { stopRequested } from '../journal/requests';
import { Stop } from '../loop/stop';
import { keepAwake } from '../process/awake';

const POLL_MS = 100;

/** Watches for all that stops a run from outside, and keeps the machine awake meanwhile. The signal's reason is a `Stop`. */
export function watchRun(
  runDir: string,
  outer: AbortSignal,
  maxHours?: number,
  since = Date.now(),
): { signal: AbortSignal; end: () => void } {
  const controller = new AbortController();
  const deadline = since + (maxHours ?? Infinity) * 3_600_000;
  const cancel = (): void => controller.abort(new Stop('cancelled'));
  const timer = setInterval(() => {
    if (stopRequested(runDir, 'now')) cancel();
    if (Date.now() >= deadline)
      controller.abort(new Stop('budget', t`The run has reached its limit of ${maxHours ?? 0} hours.`));
  }, POLL_MS);
  if (outer.aborted) cancel();
  outer.addEventListener('abort', cancel);
  const allowSleep = keepAwake();
  return {
    signal: controller.signal,
    end() {
      clearInterval(timer);
      outer.removeEventListener('abort', cancel);
      allowSleep();
    },
  };
}
