import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { realPath } from '../git/project';
import { unconfined } from '../process/confinement';
import { findProgram } from '../process/find';
import { runProcess } from '../process/run';
import { oneLine } from '../text/plain';
import { type Bubble, bubblewrapArguments } from './bubblewrap';
import { seatbeltProfile } from './seatbelt';

/** The system's own sandbox: it gives the words to put before a command. */
export type Mechanism = (process: Omit<Bubble, 'isRoot'>) => [string, ...string[]];

const PROBE_MS = 30_000;

/** Finds the system's sandbox, and tries it. Throws where there is none that works. */
export async function requireMechanism(platform = process.platform): Promise<Mechanism> {
  const mechanism = mechanismOn(platform);
  const command = [...mechanism({ rules: [], cwd: '/', mentions: [] }), '/bin/sh', '-c', ':'];
  const { exitCode, tail } = await unconfined(() => runProcess({ command, cwd: '/', timeoutMs: PROBE_MS }));
  if (exitCode === 0) return mechanism;
  throw noSandbox(
    t`The sandbox could not start: ${oneLine(tail, 300)}`,
    platform === 'darwin'
      ? t`Start the loop from a terminal that is not in a sandbox itself.`
      : t`It needs unprivileged user namespaces. On Ubuntu, run "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"; a container must be started with them allowed.`,
  );
}

export const canSandbox = (): Promise<boolean> =>
  requireMechanism().then(
    () => true,
    () => false,
  );

export const chatHasNoSandbox = (): RalphError =>
  noSandbox(
    t`A loop inside a chat cannot be sandboxed, because the chat starts the agent.`,
    t`Start it with "ralph-loop run", outside the chat.`,
  );

function noSandbox(cause: string, remedy: string): RalphError {
  const otherwise = t`To run unconfined instead, leave out --sandbox, and set "sandbox" to false.`;
  return new RalphError('config', cause, `${remedy} ${otherwise}`);
}

function mechanismOn(platform: NodeJS.Platform): Mechanism {
  if (platform === 'darwin') {
    const tmp = realPath(os.tmpdir());
    const temporary = tmp.startsWith('/private/var/folders/') ? path.dirname(tmp) : tmp;
    return ({ rules }) => ['/usr/bin/sandbox-exec', '-p', seatbeltProfile(rules, temporary)];
  }
  if (platform !== 'linux')
    throw noSandbox(t`There is a sandbox only on Linux and macOS.`, t`On Windows, run the loop in WSL 2.`);
  const bwrap = findProgram('bwrap');
  if (!bwrap) {
    throw noSandbox(
      t`The sandbox needs bwrap, which was not found.`,
      t`Install bubblewrap, for example with "sudo apt install bubblewrap".`,
    );
  }
  return (bubble) => [bwrap, ...bubblewrapArguments({ ...bubble, isRoot: process.getuid?.() === 0 })];
}
