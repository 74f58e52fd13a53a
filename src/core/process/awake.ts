import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { orNothing } from '../error';
import { launchOf } from './launch';
import { powerShell, powerShellEnvironment } from './windows-programs';

// 2147483649 is ES_CONTINUOUS | ES_SYSTEM_REQUIRED.
const STAY_AWAKE = `$api = Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'; $api::SetThreadExecutionState(2147483649); [Console]::In.ReadToEnd()`;

/** Commands that hold off sleep until their stdin closes, which happens however this process dies. */
export const AWAKE_COMMANDS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['caffeinate', '-i', 'cat'],
  linux: ['systemd-inhibit', '--what=sleep', '--who=Ralph Loop', '--why=A loop is running', 'cat'],
  win32: powerShell(STAY_AWAKE),
};

/** Keeps the machine awake, where the system has a way, until the returned function is called. */
export function keepAwake(): () => void {
  const { program, args, options } = launchOf(
    AWAKE_COMMANDS[process.platform] ?? [],
    powerShellEnvironment(),
  );
  // There may be no such program, or a sandbox or a company's policy may refuse it.
  const child = orNothing(() => spawn(program, args, { ...options, stdio: ['pipe', 'ignore', 'ignore'] }));
  child?.on('error', () => undefined).unref();
  const input = child?.stdin as Socket | null | undefined;
  input?.unref();
  return () => void input?.destroy();
}
