import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import path from 'node:path';
import crossSpawn from 'cross-spawn';
import { variable } from './environment';

export type Command = string[] | { shell: string };

export interface Launch {
  program: string;
  args: string[];
  options: SpawnOptions;
}

/** How a command is started on a platform. */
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

export function spawnIn(cwd: string, { program, args, options }: Launch): ChildProcess {
  // cross-spawn takes care of `.cmd` shims. But on Windows it reports a shell that exits with 1 as a missing program.
  return (options.shell ? spawn : crossSpawn)(program, args, { ...options, cwd });
}

/** By full path, because Windows would prefer a program of that name in the project's folder. */
export function system32(program: string): string {
  return path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', program);
}

export function powerShell(script: string): [string, ...string[]] {
  const program = system32('WindowsPowerShell\\v1.0\\powershell.exe');
  return [program, '-NoProfile', '-NonInteractive', '-Command', script];
}
