import type { SpawnOptions } from 'node:child_process';
import path from 'node:path';
import { variable } from './environment';

export type Command = string[] | { shell: string };

export interface Launch {
  program: string;
  args: string[];
  options: SpawnOptions;
}

/** How a command is started on a platform. `cross-spawn` then takes care of `.cmd` shims. */
export function launchOf(command: Command, env: NodeJS.ProcessEnv, platform = process.platform): Launch {
  // A session of its own keeps the terminal's signals from the child, and marks its descendants.
  // On Windows it would give each of those a console window.
  const options = { env, detached: platform !== 'win32', windowsHide: true };
  if (Array.isArray(command)) {
    const [program = '', ...args] = command;
    return { program, args, options };
  }
  // The same shell as npm scripts get, and never the user's own, so that a verifier means one thing to a team.
  const shell = platform === 'win32' ? (variable(env, 'ComSpec', platform) ?? 'cmd.exe') : '/bin/sh';
  return { program: command.shell, args: [], options: { ...options, shell } };
}

/** By full path, because Windows would prefer a program of that name in the project's folder. */
export function system32(program: string): string {
  return path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', program);
}

export function powerShell(script: string): [string, ...string[]] {
  const program = system32('WindowsPowerShell\\v1.0\\powershell.exe');
  return [program, '-NoProfile', '-NonInteractive', '-Command', script];
}
