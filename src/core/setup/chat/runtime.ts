import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readIfPresent, replaceFile } from '../../process/files';

// Hooks run a copy of the CLI in the user's home. An extension's own folder is deleted at each update, and
// what is committed to a project must name no path of one machine.

const RUNTIME = '.ralph-loop';
const MISSING =
  'Ralph Loop is not set up on this machine. Run: ralph-loop init --chat cursor, or --chat claude';

const runtimeFolder = (): string => path.join(os.homedir(), RUNTIME);

/** The files in `dist` that the CLI consists of. */
export const cliBundles = (dist: string): string[] =>
  fs.readdirSync(dist).filter((name) => /^cli(-.+)?\.js$/.test(name));

/** Copies the CLI's bundles from `dist`, and notes the Node that runs now, which may be an editor's. */
export function installRuntime(dist: string): void {
  // cmd.exe reads a file in the console's code page, which would garble a user name that is not ASCII.
  const [node, home] = [process.execPath, os.homedir() + path.sep];
  const forCmd = node.toLowerCase().startsWith(home.toLowerCase())
    ? `%USERPROFILE%\\${node.slice(home.length)}`
    : node;
  const files: [string, Buffer | string][] = [
    ...cliBundles(dist).map((name): [string, Buffer] => [name, fs.readFileSync(path.join(dist, name))]),
    ['package.json', '{ "type": "commonjs" }\n'],
    ['node', `${node}\n`],
    ['node.cmd', `@set "RALPH_NODE=${forCmd}"\r\n`],
  ];
  for (const [name, content] of files) {
    const file = path.join(runtimeFolder(), name);
    if (!readIfPresent(file)?.equals(Buffer.from(content))) replaceFile(file, content);
  }
}

/** Brings the copy up to date, if there is one. */
export function refreshRuntime(dist: string): void {
  if (fs.existsSync(runtimeFolder())) installRuntime(dist);
}

/** For `sh`. It uses no program but Node. */
export const shellLauncher = (mark: string): string => `#!/bin/sh
# ${mark}
# Claude Code's hook sources this file, and some shells then pass no arguments.
case $0 in *ralph-loop) ;; *) set -- hook claude ;; esac
runtime="\${USERPROFILE:-$HOME}/${RUNTIME}"
if [ -f "$runtime/node" ] && [ -f "$runtime/cli.js" ]; then
  IFS= read -r node <"$runtime/node"
  [ -x "$node" ] || node=$(command -v node)
  [ -n "$node" ] && ELECTRON_RUN_AS_NODE=1 exec "$node" "$runtime/cli.js" "$@"
fi
[ "$1" = hook ] && exit 0
echo '${MISSING}' >&2
exit 2
`;

/** For PowerShell and cmd.exe, which find it under the other's name. */
export const windowsLauncher = (mark: string): string =>
  String.raw`@echo off
rem ${mark}
setlocal
set "RALPH_RUNTIME=${path.win32.join('%USERPROFILE%', RUNTIME)}"
if exist "%RALPH_RUNTIME%\node.cmd" call "%RALPH_RUNTIME%\node.cmd"
if not exist "%RALPH_NODE%" for %%N in (node.exe) do set "RALPH_NODE=%%~$PATH:N"
if not exist "%RALPH_RUNTIME%\cli.js" set "RALPH_NODE="
if not defined RALPH_NODE if "%~1"=="hook" exit /b 0
if not defined RALPH_NODE (echo ${MISSING} 1>&2 & exit /b 2)
set ELECTRON_RUN_AS_NODE=1
"%RALPH_NODE%" "%RALPH_RUNTIME%\cli.js" %*
`.replaceAll('\n', '\r\n');
