import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { launchOf } from './launch';
import { powerShell, powerShellEnvironment } from './windows-programs';

// 2147483649 is ES_CONTINUOUS | ES_SYSTEM_REQUIRED.
const STAY_AWAKE = `$api = Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'; $api::SetThreadExecutionState(2147483649); [Console]::In.ReadToEnd()`;

/** A command that holds off sleep until its stdin closes, which happens however this process dies. */
export function awakeCommand(platform: NodeJS.Platform): string[] | undefined {
  switch (platform) {
    case 'darwin':
      return ['caffeinate', '-i', 'cat'];
    case 'linux':
      return ['systemd-inhibit', '--what=sleep', '--who=Ralph Loop', '--why=A loop is running', 'cat'];
    case 'win32':
      return powerShell(STAY_AWAKE);
    default:
      return undefined;
  }
}

/** Keeps the machine awake, where the system has a way, until the returned function is called. */
export function keepAwake(): () => void {
  const command = awakeCommand(process.platform);
  if (!command) return () => undefined;
  const { program, args, options } = launchOf(command, powerShellEnvironment());
  try {
    const child = spawn(program, args, { ...options, stdio: ['pipe', 'ignore', 'ignore'] });
    child.on('error', () => undefined).unref();
    const input = child.stdin as Socket | null;
    input?.unref();
    return () => void input?.destroy();
  } catch {
    // A sandbox or a company's policy refuses the program.
    return () => undefined;
  }
}
