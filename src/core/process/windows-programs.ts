import path from 'node:path';
import { childEnvironment } from './environment';

/** By full path, because Windows would prefer a program of that name in the project's folder. */
export function system32(program: string): string {
  return path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', program);
}

/** Started from PowerShell 7, Windows PowerShell would look for its modules in that one's folders. */
export const powerShellEnvironment = (): NodeJS.ProcessEnv => childEnvironment({ PSModulePath: undefined });

export function powerShell(script: string): [string, ...string[]] {
  const program = system32('WindowsPowerShell\\v1.0\\powershell.exe');
  return [program, '-NoProfile', '-NonInteractive', '-Command', script];
}
