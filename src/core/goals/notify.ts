import { t } from '@vscode/l10n';
import type { Session } from '../loop/session';
import { runProcess } from '../process/run';
import { oneLine } from '../text/plain';

const TIME_LIMIT_MS = 30_000;

/** Runs the user's `notify` command. What happened travels in its environment, never in the command. */
export async function notify(
  { config, journal, signal }: Session,
  where: { root: string; tag: string },
  event: string,
  message: string,
): Promise<void> {
  if (config.notify === undefined) return;
  const result = await runProcess({
    command: { shell: config.notify },
    cwd: where.root,
    env: { RALPH_EVENT: event, RALPH_MESSAGE: oneLine(message, 500) },
    timeoutMs: TIME_LIMIT_MS,
    tag: where.tag,
    // A run that has been stopped already still says so.
    signal: signal.aborted ? undefined : signal,
  });
  if (result.exitCode !== 0) journal.warn(t`The notify command failed: ${oneLine(result.tail)}`);
}
