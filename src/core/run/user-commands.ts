import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Config } from '../config/config';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import { newLog } from '../journal/logs';
import { store } from '../journal/stored';
import { unconfined } from '../process/confinement';
import { runProcess } from '../process/run';
import { oneLine, plain } from '../text/plain';
import type { Holder } from '../workspace/checkout';

// The shell commands of the configuration, other than its verifiers.

const SETUP_LIMIT_MS = 1_800_000;
const NOTIFY_LIMIT_MS = 30_000;

type Caller = Pick<Holder, 'journal' | 'signal' | 'tag'>;

/** Runs the `setup` command in a fresh checkout, once. */
export async function setUpOnce(
  { setup }: Config,
  { journal, signal, tag }: Caller,
  project: Project,
): Promise<void> {
  // In git's own folder for the checkout, so that it goes when the checkout does.
  const done = path.join(project.gitDir, 'ralph-set-up');
  if (setup === undefined || fs.existsSync(done)) return;
  journal.inform(t`Setting up: ${setup}`);
  const log = newLog(journal.dir, '0-setup');
  const result = await runProcess({
    command: { shell: setup },
    cwd: project.root,
    log,
    timeoutMs: SETUP_LIMIT_MS,
    tag,
    signal,
  });
  signal.throwIfAborted();
  if (result.exitCode !== 0) {
    throw new RalphError(
      'config',
      [t`The setup command failed: ${setup}`, plain(result.tail).trim().slice(-1500)].join('\n'),
      t`Correct "setup" in .ralph/config.json. Its whole output is in ${log}`,
    );
  }
  store(done, {});
}

/** Runs the user's `notify` command. What happened travels in its environment, never in the command. */
export async function notify(
  { config, journal, signal, tag }: Caller & { config: Config },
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
