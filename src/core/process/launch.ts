import crossSpawn from 'cross-spawn';
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import path from 'node:path';
import { variable } from './environment';
import { findProgram } from './find';
import { system32 } from './windows-programs';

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
  const shell =
    platform === 'win32' ? (variable(env, 'ComSpec', platform) ?? system32('cmd.exe')) : '/bin/sh';
  const program = platform === 'win32' ? inUtf8(command.shell) : command.shell;
  return { program, args: [], options: { ...options, shell } };
}

/**
 * Windows programs print in the code page of their console, and `?` for what that lacks. The child has a hidden
 * console of its own, so the user's is not changed. A batch file is read in that code page too, so it keeps its own.
 */
function inUtf8(command: string): string {
  return /\.(bat|cmd)\b/i.test(command)
    ? command
    : `"${system32('chcp.com')}" 65001 <nul >nul 2>nul & ${command}`;
}

export function spawnIn(cwd: string, { program, args, options }: Launch): ChildProcess {
  // On Windows cross-spawn reports a shell that exits with 1 as a missing program.
  if (options.shell || process.platform !== 'win32') return spawn(program, args, { ...options, cwd });
  // It takes care of `.cmd` shims, but would look in `cwd` first, and take a project's git.js for git.
  const found = findProgram(
    path.basename(program) === program ? program : path.resolve(cwd, program),
    options.env,
  );
  if (found === undefined) throw new Error(`spawn ${program} ENOENT`);
  return crossSpawn(found, args, { ...options, cwd });
}
