import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import { newLog } from '../journal/logs';
import type { Session } from '../loop/session';
import { replaceFile } from '../process/files';
import { runProcess } from '../process/run';
import { plain } from '../text/plain';

const TIME_LIMIT_MS = 1_800_000;

/** Runs the `setup` command in a fresh checkout, once. */
export async function setUp(
  { config, journal, signal }: Session,
  project: Project,
  tag: string,
): Promise<void> {
  // In git's own folder for the checkout, so that it goes when the checkout does.
  const done = path.join(project.gitDir, 'ralph-set-up');
  if (config.setup === undefined || fs.existsSync(done)) return;
  journal.inform(t`Setting up: ${config.setup}`);
  const log = newLog(journal.dir, '0-setup');
  const result = await runProcess({
    command: { shell: config.setup },
    cwd: project.root,
    log,
    timeoutMs: TIME_LIMIT_MS,
    tag,
    signal,
  });
  signal.throwIfAborted();
  if (result.exitCode !== 0) {
    throw new RalphError(
      'config',
      [t`The setup command failed: ${config.setup}`, plain(result.tail).trim().slice(-1500)].join('\n'),
      t`Correct "setup" in .ralph/config.json. Its whole output is in ${log}`,
    );
  }
  replaceFile(done, '');
}
