import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { oneLine } from '../text/plain';
import { unconfined } from './confinement';
import { runProcess } from './run';

const NOTIFY_LIMIT_MS = 30_000;

interface Run {
  config: Config;
  journal: { warn(text: string): void };
  signal: AbortSignal;
  tag: string;
}

/** Runs the user's `notify` command. What happened travels in its environment, never in the command. */
export async function notify(run: Run, cwd: string, event: string, message: string): Promise<void> {
  if (run.config.notify === undefined) return;
  const command = { shell: run.config.notify };
  const env = { RALPH_EVENT: event, RALPH_MESSAGE: oneLine(message, 500) };
  // A run that has been stopped already still says so.
  const limits = { timeoutMs: NOTIFY_LIMIT_MS, signal: run.signal.aborted ? undefined : run.signal };
  // Its whole purpose is to reach outside.
  const result = await unconfined(() => runProcess({ command, cwd, env, tag: run.tag, ...limits }));
  if (result.exitCode !== 0) run.journal.warn(t`The notify command failed: ${oneLine(result.tail)}`);
}
