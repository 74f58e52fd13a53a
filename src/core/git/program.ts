import { spawnSync } from 'node:child_process';
import { childEnvironment } from '../process/environment';
import { findProgram } from '../process/find';
import { system32 } from '../process/windows-programs';

const SYNC_LIMIT_MS = 120_000;

let found: string | undefined;

/** Given a bare name, Windows would look in the project's folder first, and run a git.exe that lies there. */
export function gitProgram(): string {
  if (process.platform !== 'win32') return 'git';
  return (found ??= findProgram('git.exe')) ?? system32('git.exe');
}

/** What git prints, unless it fails. For a reader that cannot await, such as that of a status. */
export function gitSync(cwd: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(gitProgram(), args, {
    cwd,
    env: childEnvironment(),
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: SYNC_LIMIT_MS,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
