import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { decidesDependencies, findInstalls } from '../checks/detect/dependencies';
import type { Config } from '../config/config';
import { RalphError } from '../error';
import type { Project } from '../git/project';
import { newLog } from '../journal/logs';
import { store } from '../journal/stored';
import { runProcess } from '../process/run';
import { listed } from '../text/list';
import { plain } from '../text/plain';
import type { Holder } from '../workspace/checkout';

const TIME_LIMIT_MS = 1_800_000;

type Caller = Pick<Holder, 'journal' | 'signal' | 'tag'>;

/** Runs the user's `setup` command, which makes the verifiers able to run. */
export async function runSetup(
  setup: string,
  { journal, signal, tag }: Caller,
  { root }: Project,
): Promise<void> {
  journal.inform(t`Setting up: ${setup}`);
  const log = newLog(journal.dir, '0-setup');
  const result = await runProcess({
    command: { shell: setup },
    cwd: root,
    log,
    timeoutMs: TIME_LIMIT_MS,
    tag,
    signal,
  });
  signal.throwIfAborted();
  if (result.exitCode === 0) return;
  throw new RalphError(
    'config',
    [t`The setup command failed: ${setup}`, plain(result.tail).trim().slice(-1500)].join('\n'),
    t`Correct "setup" in .ralph/config.json. Its whole output is in ${log}`,
  );
}

/** In a fresh checkout. */
export async function setUpOnce({ setup }: Config, caller: Caller, project: Project): Promise<void> {
  // In git's own folder for the checkout, so that it goes when the checkout does.
  const done = path.join(project.gitDir, 'ralph-set-up');
  if (setup === undefined || fs.existsSync(done)) return;
  await runSetup(setup, caller, project);
  store(done, {});
}

/** What is installed is in no snapshot, so it does not follow when the loop itself changes a manifest or a lock file. */
export async function setUpAfter(
  files: string[],
  { setup }: Config,
  caller: Caller,
  project: Project,
): Promise<void> {
  const manifests = files.filter(decidesDependencies);
  if (manifests.length === 0) return;
  if (setup !== undefined) return runSetup(setup, caller, project);
  const command = findInstalls(project.root)
    .map((install) => install.command)
    .join(' && ');
  const advice = command
    ? t`Run "${command}", or set "setup" to have that done.`
    : t`Install them again, or set "setup" to have that done.`;
  caller.journal.warn(`${t`The installed dependencies may no longer fit ${listed(manifests)}.`} ${advice}`);
}
