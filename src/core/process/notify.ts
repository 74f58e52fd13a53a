import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { oneLine } from '../text/plain';
import { unconfined } from './confinement';
import { runProcess } from './run';

const NOTIFY_LIMIT_MS = 30_000;

/** Runs the user's `notify` command. What happened travels in its environment, never in the command. */
export async function notify(
  {
    config,
    journal,
    signal,
    tag,
  }: { config: Config; journal: { warn(text: string): void }; signal: AbortSignal; tag: string },
  root: string,
  event: string,
  message: string,
): Promise<void> {
  if (config.notify === undefined) return;
  const command = { shell: config.notify };
  // Its whole purpose is to reach outside.
  const result = await unconfined(() =>
    runProcess({
      command,
      cwd: root,
      env: { RALPH_EVENT: event, RALPH_MESSAGE: oneLine(message, 500) },
      timeoutMs: NOTIFY_LIMIT_MS,
      tag,
      // A run that has been stopped already still says so.
      signal: signal.aborted ? undefined : signal,
    }),
  );
  if (result.exitCode !== 0) journal.warn(t`The notify command failed: ${oneLine(result.tail)}`);
}
